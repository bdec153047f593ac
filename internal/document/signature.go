package document

import "time"

// Signature is a digital signature in a PDF. Nothing is known of whether its signer is to be trusted.
type Signature struct {
	Signer string
	// Time is the one that it claims, or zero.
	Time time.Time
	// Intact: the bytes that it covers are those that were signed. Otherwise Fault says what is wrong, and Digest identifies the file.
	Intact          bool
	Fault, Digest   string
	CoversWholeFile bool
}
