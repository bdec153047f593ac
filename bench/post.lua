-- For wrk: posts the file that the first argument names, with the second as the token.
function init(args)
  wrk.method = "POST"
  wrk.body = assert(io.open(args[1], "rb")):read("*a")
  wrk.headers["Content-Type"] = "application/json"
  wrk.headers["Authorization"] = "Bearer " .. args[2]
end

function done(summary)
  local e = summary.errors
  print("totals:", summary.requests, e.connect + e.read + e.write + e.status + e.timeout)
end
