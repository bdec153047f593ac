package pdfworker

import (
	"io"
	"os"
	"os/signal"
	"runtime"
	"runtime/debug"
	"strconv"
	"syscall"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf"
)

// readFunc reads a PDF file, and calls pageRead, from any goroutine, after each page.
type readFunc func(data []byte, pageRead func()) (*document.Document, error)

// ServeIfWorker returns at once, unless a Pool started this process: then it reads PDF files until
// the pool goes away, and never returns.
func ServeIfWorker() { serveIfWorker(pdf.ReadWithProgress) }

func serveIfWorker(read readFunc) {
	if len(os.Args) != 3 || os.Args[1] != workerFlag {
		return
	}
	memory, err := strconv.ParseInt(os.Args[2], 10, 64)
	if err != nil {
		return
	}
	replies := os.Stdout
	// The PDF libraries print, which would corrupt a reply.
	os.Stdout = os.Stderr
	// Signals to the whole process group are for the server, which finishes its requests first.
	signal.Ignore(os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	limitRuntime(memory)

	send := func(r reply) error { return writeReply(replies, r) }
	for r := range incoming(os.Stdin, replies) {
		if len(r.order) > 0 {
			err = perform(r, memory, send)
		} else {
			dog := startWatchdog(memory, budget{fileSize: len(r.data)})
			err = send(newReply(read(r.data, dog.pageRead)))
			dog.stop()
		}
		if err != nil {
			os.Exit(1)
		}
		forget()
	}
}

// incoming yields each request that the pool sends. It goes on listening while a file is read, because
// the pipe closes however the server ends, and the worker must then end too.
func incoming(requests io.Reader, replies io.Writer) <-chan request {
	accepted := make(chan request)
	go func() {
		for {
			r, err := accept(requests, replies)
			if err != nil {
				os.Exit(0)
			}
			accepted <- r
		}
	}()
	return accepted
}

// limitHeap makes the collector work hardest just below the limit, so that garbage alone never reaches it.
func limitHeap(memory int64) { debug.SetMemoryLimit(memory / 4 * 3) }

func limitRuntime(memory int64) {
	limitHeap(memory)
	debug.SetGCPercent(800)
	debug.SetMaxStack(int(min(memory/8, 32<<20)))
	// The watchdog needs a thread beside the reader's two.
	runtime.GOMAXPROCS(max(3, runtime.GOMAXPROCS(0)))
}

// forget frees the last file while nobody is waiting. A modest heap stays mapped, to spare the
// next file its page faults.
func forget() {
	if memoryInUse() > IdleMemory {
		debug.FreeOSMemory()
	} else {
		runtime.GC()
	}
}
