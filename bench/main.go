//go:build linux

// Bench measures Chirograph beside the programs that it replaces, on loopback, and prints the
// ratios. It needs Node, wrk and Tesseract, and exits with 1 if a goal is missed. From the checkout's root:
//
//	go run ./bench [-time 2s] [-rounds 3] [outputs] [documents] [redline] [crowd] [growth] [cores] [proxy] [renderer] [scans]
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"syscall"
	"time"
)

const peersFolder = "bench/peers"

type part struct {
	name, title string
	measure     func(*bench, context.Context) ([]row, error)
}

var parts = []part{
	{"outputs", "Outputs under wrk\tExpress\tChirograph", (*bench).outputs},
	{"documents", "98 pages, five edits\tcompare-cli\tChirograph", (*bench).documents},
	{"redline", "98 pages, a Word redline\tdocxodus\tChirograph", (*bench).redline},
	{"crowd", "98 pages, all at once\t24 clients\t4 clients", (*bench).crowd},
	{"growth", "Growth\tTen times the size\tBase size", (*bench).growth},
	{"cores", "chirograph batch\tOne core\tTwo cores", (*bench).cores},
	{"proxy", "Callers under wrk\tchirograph proxy\tReverseProxy", (*bench).proxy},
	{"renderer", "No picture wanted\tAs shipped\tWithout PDFium", (*bench).renderer},
	{"scans", "A scan of 20 pages\tChirograph\tBaseline", (*bench).scans},
}

type bench struct {
	// Each figure is the median of rounds, in which the two sides take turns of this length.
	turn   time.Duration
	rounds int

	scratch, program string
}

func main() {
	log.SetFlags(0)
	serveIfBareProxy()
	var b bench
	flag.DurationVar(&b.turn, "time", 2*time.Second, "the length of one side's turn")
	flag.IntVar(&b.rounds, "rounds", 3, "how many turns each side gets")
	flag.Parse()
	chosen := slices.DeleteFunc(parts, func(p part) bool { return flag.NArg() > 0 && !slices.Contains(flag.Args(), p.name) })
	if len(chosen) < flag.NArg() || b.rounds < 1 || b.turn < time.Second {
		log.Fatal("usage: go run ./bench [-time 1s or more] [-rounds N] [outputs] [documents] [crowd] [growth] [cores] [proxy] [renderer] [scans]")
	}
	if err := b.run(chosen); err != nil {
		log.Fatal(err)
	}
}

func (b *bench) run(chosen []part) (err error) {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM)
	defer stop()
	ctx, cancel := context.WithTimeout(ctx, 10*time.Minute+100*b.turn*time.Duration(b.rounds))
	defer cancel()
	if b.scratch, err = os.MkdirTemp("", "chirograph-bench"); err != nil {
		return err
	}
	defer os.RemoveAll(b.scratch)
	if err := b.prepare(ctx); err != nil {
		return err
	}
	missed := 0
	for _, p := range chosen {
		rows, err := p.measure(b, ctx)
		if err != nil {
			return fmt.Errorf("%s: %w", p.name, err)
		}
		missed += printTable(p.title, rows)
	}
	if missed > 0 {
		return fmt.Errorf("goals missed: %d", missed)
	}
	return nil
}

// prepare builds the program as a release does, and installs the peers.
func (b *bench) prepare(ctx context.Context) error {
	b.program = filepath.Join(b.scratch, "chirograph")
	if err := build(ctx, b.program); err != nil {
		return err
	}
	if _, err := output(exec.CommandContext(ctx, "npm", "ci", "--prefix", peersFolder, "--prefer-offline", "--ignore-scripts")); err != nil {
		return err
	}
	node, err := output(exec.CommandContext(ctx, "node", "--version"))
	fmt.Printf("%d cores, %s, Node %s", runtime.NumCPU(), runtime.Version(), node)
	return err
}

func build(ctx context.Context, program string, flags ...string) error {
	cmd := exec.CommandContext(ctx, "go", slices.Concat([]string{"build", "-trimpath", "-o", program}, flags, []string{"./cmd/server"})...)
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0")
	_, err := output(cmd)
	return err
}

func output(cmd *exec.Cmd) ([]byte, error) {
	text, err := cmd.CombinedOutput()
	if err != nil {
		return nil, fmt.Errorf("%s: %w\n%s", cmd, err, text)
	}
	return text, nil
}
