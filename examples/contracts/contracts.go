// Package contracts bundles the example pair, which is also the web page's demo.
package contracts

import _ "embed"

var (
	// Agreed is a fictional services agreement, as a Word file.
	//go:embed agreed.docx
	Agreed []byte
	// Final is its copy for signature, as a PDF with three small edits.
	//go:embed final.pdf
	Final []byte
)
