// Package saft reads SAF-T (PT) 1.03 and 1.04, the file in which every certified
// invoicing program exports its customers, invoices and receipts.
package saft

import (
	"archive/zip"
	"bytes"
	"io"
	"path"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// Limits of a file.
const (
	// MaxBytes bounds the XML, after unzipping.
	MaxBytes = 1 << 30
	// MaxRecords bounds its customers, suppliers, invoices and receipts together.
	MaxRecords = 200_000
	// maxRecordBytes bounds one invoice, or any other stretch that has to be held whole.
	maxRecordBytes = 16 << 20
)

// File is a SAF-T that can be read any number of times, as a stream.
type File struct {
	open func() (io.ReadCloser, error)
}

// Open takes an XML file, or a ZIP archive that holds one.
func Open(data io.ReaderAt, size int64) (*File, error) {
	var magic [4]byte
	if n, _ := data.ReadAt(magic[:], 0); !bytes.Equal(magic[:n], []byte("PK\x03\x04")) {
		if size > MaxBytes {
			return nil, errTooLarge()
		}
		return &File{func() (io.ReadCloser, error) { return io.NopCloser(io.NewSectionReader(data, 0, size)), nil }}, nil
	}
	archive, err := zip.NewReader(data, size)
	if err != nil {
		return nil, refusal(msgDamagedZip)
	}
	member, err := soleXML(archive)
	if err != nil {
		return nil, err
	}
	return &File{member.Open}, nil
}

func soleXML(archive *zip.Reader) (*zip.File, error) {
	const encrypted = 0x1
	var found []*zip.File
	for _, member := range archive.File {
		if member.Name == "[Content_Types].xml" {
			return nil, refusal(msgNotSAFT)
		}
		// macOS adds a "._" twin of each file.
		if name := path.Base(member.Name); strings.EqualFold(path.Ext(name), ".xml") && !strings.HasPrefix(name, "._") {
			found = append(found, member)
		}
	}
	switch {
	case len(found) != 1:
		return nil, refusal(msgOneXML.With(len(found)))
	case found[0].Flags&encrypted != 0:
		return nil, refusal(msgLockedZip)
	case found[0].UncompressedSize64 > MaxBytes:
		return nil, errTooLarge()
	}
	return found[0], nil
}

func refusal(text i18n.Text) error { return fault.New(fault.InvalidArgument, text) }

func errTooLarge() error {
	return fault.New(fault.TooLarge, msgTooLarge.With(MaxBytes>>20, MaxRecords))
}
