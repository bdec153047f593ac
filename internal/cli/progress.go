package cli

import (
	"fmt"
	"io"
	"strings"
	"time"
)

// progress draws a bar as a stream is read.
type progress struct {
	source io.Reader
	screen io.Writer
	// size is -1 where it is unknown.
	read, size int64

	now            func() time.Time
	started, drawn time.Time
	// width is the length of the longest line drawn. Padding to it needs no escape codes.
	width int
}

func newProgress(source io.Reader, size int64, screen io.Writer) *progress {
	return &progress{source: source, screen: screen, size: size, now: time.Now, started: time.Now()}
}

func (p *progress) Read(into []byte) (int, error) {
	const redrawEvery = 100 * time.Millisecond
	n, err := p.source.Read(into)
	p.read += int64(n)
	if now := p.now(); now.Sub(p.drawn) >= redrawEvery {
		p.drawn = now
		line := p.line(now.Sub(p.started))
		p.width = max(p.width, len(line))
		fmt.Fprintf(p.screen, "\r%-*s", p.width, line)
	}
	return n, err
}

func (p *progress) line(elapsed time.Duration) string {
	const cells = 24
	if p.size <= 0 {
		return fmt.Sprintf("%.1f MB read", float64(p.read)/1e6)
	}
	done := min(float64(p.read)/float64(p.size), 1)
	line := fmt.Sprintf("[%-*s] %3d%%  %.1f of %.1f MB", cells, strings.Repeat("#", int(done*cells)), int(done*100),
		float64(p.read)/1e6, float64(p.size)/1e6)
	if elapsed >= time.Second && done > 0 {
		line += fmt.Sprintf(", %v left", time.Duration(float64(elapsed)*(1-done)/done).Round(time.Second))
	}
	return line
}

func (p *progress) erase() { fmt.Fprintf(p.screen, "\r%*s\r", p.width, "") }
