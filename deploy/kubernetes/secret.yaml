# Holds no token, so that none is ever committed. The pods wait until you add the key "tokens",
# with one token a line; applying this file again leaves it in place.
apiVersion: v1
kind: Secret
metadata:
  name: chirograph
  labels:
    app.kubernetes.io/name: chirograph
type: Opaque
