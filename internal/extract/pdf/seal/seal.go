// Package seal checks a PDF's digital signatures against its bytes. It asks nobody, and so says nothing of trust or revocation.
package seal

import (
	"bytes"
	"cmp"
	"crypto/sha256"
	"crypto/x509"
	"crypto/x509/pkix"
	"encoding/asn1"
	"encoding/hex"
	"errors"
	"fmt"
	"slices"
	"time"

	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/pkcs7"
	"github.com/pdfcpu/pdfcpu/pkg/pdfcpu/types"

	"chirograph/internal/document"
	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/wording"
)

// mostChecked bounds the work, since each signature has the whole file hashed again.
const mostChecked = 64

var (
	errAltered    = errors.New("the file was altered after it was signed")
	errUnreadable = errors.New("it is damaged, or of a kind that cannot be checked")
)

// Read lists the signatures in a file's form. data is the file as it was given.
func Read(file *object.File, data []byte) (signatures []document.Signature) {
	const mostFields = 100_000
	fields, seen := slices.Collect(file.Catalog.Key("AcroForm").Key("Fields").Each()), map[int]bool{}
	for left := mostFields; len(fields) > 0 && left > 0; left-- {
		field := fields[0]
		fields = fields[1:]
		if field.ID() != 0 && seen[field.ID()] {
			continue
		}
		seen[field.ID()], fields = true, slices.AppendSeq(fields, field.Key("Kids").Each())
		value := field.Key("V")
		if field.Inherited("FT").Name() != "Sig" || value.Key("ByteRange").IsNull() || value.ID() != 0 && seen[value.ID()] {
			continue
		}
		seen[value.ID()] = true
		signatures = append(signatures, read(value, data, len(signatures) < mostChecked))
		file.Progress.Add(len(data))
	}
	if slices.ContainsFunc(signatures, func(s document.Signature) bool { return !s.Intact }) {
		digest := fmt.Sprintf("%x", sha256.Sum256(data))
		for i := range signatures {
			signatures[i].Digest = digest
		}
	}
	return signatures
}

func read(value object.Value, data []byte, check bool) document.Signature {
	s := document.Signature{Signer: value.Key("Name").Text()}
	if claimed, ok := types.DateTime(value.Key("M").Text(), true); ok {
		s.Time = claimed
	}
	err := errUnreadable
	if r := value.Key("ByteRange").Floats(); check && len(r) == 4 {
		gap, rest, end := int(r[1]), int(r[2]), int(r[2]+r[3])
		// All up to its end must be signed, but for the signature itself.
		if err = errAltered; r[0] == 0 && 0 < gap && gap < rest && rest <= end && end <= len(data) {
			s.CoversWholeFile = len(bytes.Trim(data[end:], "\r\n \x00")) == 0
			err = verify(&s, data[gap:rest], slices.Concat(data[:gap], data[rest:end]))
		}
	}
	if s.Signer, s.Intact = wording.Shorten(s.Signer, 200), err == nil; err != nil {
		s.Fault = err.Error()
	}
	return s
}

var timestampContent = asn1.ObjectIdentifier{1, 2, 840, 113549, 1, 9, 16, 1, 4}

// timestamp is the start of RFC 3161's TSTInfo.
type timestamp struct {
	Version int
	Policy  asn1.ObjectIdentifier
	Imprint struct {
		Algorithm pkix.AlgorithmIdentifier
		Digest    []byte
	}
	Serial asn1.RawValue
	Time   time.Time `asn1:"generalized"`
}

// verify checks a signature, given as the PDF spells it, and notes whom its certificate names.
func verify(s *document.Signature, spelled, signed []byte) error {
	contents, err := hex.AppendDecode(nil, bytes.Join(bytes.Fields(bytes.Trim(spelled, "<>")), nil))
	if err != nil {
		return errAltered
	}
	// The room for a signature is padded with zeros.
	var whole asn1.RawValue
	if _, err := asn1.Unmarshal(contents, &whole); err == nil {
		contents = whole.FullBytes
	}
	message, err := pkcs7.Parse(contents)
	if err != nil || len(message.Signers) == 0 {
		return errUnreadable
	}
	signer := message.Signers[0]
	certificate, err := pkcs7.GetCertFromCertsByIssuerAndSerial(message.Certificates, signer.IssuerAndSerialNumber)
	if err != nil || certificate == nil {
		return errUnreadable
	}
	s.Signer = cmp.Or(nameIn(certificate), s.Signer)
	switch {
	case message.ContentType.Equal(timestampContent):
		var stamp timestamp
		if _, err := asn1.Unmarshal(message.Content, &stamp); err != nil {
			return errUnreadable
		}
		s.Time = stamp.Time
		err = errors.Join(pkcs7.VerifyMessageDigestTSToken(stamp.Imprint.Algorithm.Algorithm, stamp.Imprint.Digest, signed),
			pkcs7.CheckSignatureWithContentType(certificate, signer, message.Content, timestampContent))
	case len(message.Content) > 0: // adbe.pkcs7.sha1 signs the file's digest.
		err = errors.Join(pkcs7.VerifyMessageDigestEmbedded(message.Content, signed), pkcs7.CheckSignature(certificate, signer, message.Content))
	default:
		err = pkcs7.CheckSignature(certificate, signer, signed)
	}
	if _, differs := errors.AsType[*pkcs7.MessageDigestMismatchError](err); differs || errors.Is(err, pkcs7.ErrSignatureMismatch) {
		return errAltered
	} else if err != nil {
		return errUnreadable
	}
	return nil
}

func nameIn(certificate *x509.Certificate) string {
	return cmp.Or(append([]string{certificate.Subject.CommonName}, certificate.Subject.Organization...)...)
}
