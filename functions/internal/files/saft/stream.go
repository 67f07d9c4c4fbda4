package saft

import (
	"archive/zip"
	"bufio"
	"compress/flate"
	"context"
	"encoding/xml"
	"errors"
	"io"
	"strings"

	"golang.org/x/net/html/charset"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Walk hands the file's records to visit, in the file's order, and holds one at
// a time. Only when it returns nil was the file whole.
func (f *File) Walk(ctx context.Context, visit model.FiscalVisitor) error {
	source, err := f.open()
	if err != nil {
		return refusal(msgDamagedZip)
	}
	defer func() { _ = source.Close() }()
	w := &walker{visit: visit, meter: meter{Reader: source}}
	w.decoder = newDecoder(&w.meter)
	return w.explain(w.walk(ctx))
}

// newDecoder reads the declared encoding, unless a byte order mark says otherwise:
// an editor that saves as Unicode leaves the declaration as it was.
func newDecoder(source io.Reader) *xml.Decoder {
	buffered := bufio.NewReaderSize(source, 64<<10)
	start, _ := buffered.Peek(2)
	if mark := string(start); mark == "\xef\xbb" || mark == "\xff\xfe" || mark == "\xfe\xff" {
		decoder := xml.NewDecoder(transform.NewReader(buffered, unicode.BOMOverride(transform.Nop)))
		decoder.CharsetReader = func(_ string, decoded io.Reader) (io.Reader, error) { return decoded, nil }
		return decoder
	}
	decoder := xml.NewDecoder(buffered)
	decoder.CharsetReader = func(label string, raw io.Reader) (io.Reader, error) {
		decoded, err := charset.NewReaderLabel(label, raw)
		if err != nil {
			return nil, refusal(msgEncoding.With(excerpt(label)))
		}
		return decoded, nil
	}
	return decoder
}

// meter stops the decoder before one record, or one run of text, fills the memory.
type meter struct {
	io.Reader
	sinceMark int
}

func (m *meter) Read(p []byte) (int, error) {
	if m.sinceMark > maxRecordBytes {
		return 0, fault.New(fault.TooLarge, msgRecordTooLarge.With(maxRecordBytes>>20))
	}
	n, err := m.Reader.Read(p)
	m.sinceMark += n
	return n, err
}

// maxDepth is far beyond the schema's own.
const maxDepth = 32

type walker struct {
	visit   model.FiscalVisitor
	meter   meter
	decoder *xml.Decoder
	// path holds the open elements.
	path               []string
	rooted, headerSeen bool
	records            int
}

func (w *walker) walk(ctx context.Context) error {
	for {
		w.meter.sinceMark = 0
		token, err := w.decoder.Token()
		if err != nil {
			return err
		}
		switch element := token.(type) {
		case xml.StartElement:
			if err := errors.Join(ctx.Err(), w.enter(&element)); err != nil {
				return err
			}
		case xml.EndElement:
			if w.path = w.path[:len(w.path)-1]; len(w.path) == 0 {
				return w.finish()
			}
		case xml.CharData:
			if !w.rooted && strings.TrimSpace(string(element)) != "" {
				return refusal(msgNotSAFT)
			}
		}
	}
}

// finish reads to the end, which is where an archive's checksum is compared.
func (w *walker) finish() error {
	if !w.headerSeen {
		return refusal(msgNotSAFT)
	}
	for {
		token, err := w.decoder.Token()
		if _, another := token.(xml.StartElement); another {
			return refusal(msgTwoFiles)
		}
		// Some programs pad the file with bytes that are no XML.
		if _, padding := errors.AsType[*xml.SyntaxError](err); padding || errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
	}
}

func (w *walker) enter(element *xml.StartElement) error {
	if !w.rooted {
		if w.rooted = element.Name.Local == "AuditFile"; !w.rooted {
			return refusal(msgNotSAFT)
		}
		if space := element.Name.Space; space != "" && !strings.Contains(space, ":PT_") {
			return refusal(msgVersion.With(excerpt(space[strings.LastIndex(space, ":")+1:])))
		}
		w.path = append(w.path, element.Name.Local)
		return nil
	}
	switch parent, name := w.path[len(w.path)-1], element.Name.Local; {
	case parent == "AuditFile" && name == "Header":
		w.headerSeen = true
		return take(w, element, (*header).read, w.visit.Header)
	case !w.headerSeen || len(w.path) == maxDepth:
		return refusal(msgNotSAFT)
	case parent == "MasterFiles" && (name == "Customer" || name == "Supplier"):
		return take(w, element, (*party).read, w.visit.Party)
	case parent == "SalesInvoices" && name == "Invoice":
		return take(w, element, (*invoice).read, w.visit.Document)
	case parent == "SalesInvoices" && name == "NumberOfEntries":
		return take(w, element, (*count).read, w.visit.DocumentCount)
	case parent == "Payments" && name == "Payment":
		return take(w, element, (*receipt).read, w.visit.Receipt)
	}
	w.path = append(w.path, element.Name.Local)
	return nil
}

// take decodes one element, checks it and hands it on, unless nobody wants it.
func take[Raw, Record any](w *walker, element *xml.StartElement, read func(*Raw, *fields) Record, visit func(Record) error) error {
	if w.records++; w.records > MaxRecords {
		return errTooLarge()
	}
	if visit == nil {
		return w.decoder.Skip()
	}
	line, _ := w.decoder.InputPos()
	var raw Raw
	if err := w.decoder.DecodeElement(&raw, element); err != nil {
		return err
	}
	var checked fields
	record := read(&raw, &checked)
	if checked.problem != nil {
		return refusal(msgAtLine.With(line, element.Name.Local, checked.problem))
	}
	return visit(record)
}

// explain turns the decoder's errors into what a person can act on.
func (w *walker) explain(err error) error {
	_, corrupt := errors.AsType[flate.CorruptInputError](err)
	syntax, malformed := errors.AsType[*xml.SyntaxError](err)
	_, explained := errors.AsType[*fault.Error](err)
	switch {
	case err == nil, explained:
		return err
	case corrupt, errors.Is(err, zip.ErrChecksum), errors.Is(err, zip.ErrFormat), errors.Is(err, io.ErrUnexpectedEOF):
		return refusal(msgDamagedZip)
	case !w.rooted && (malformed || errors.Is(err, io.EOF)):
		return refusal(msgNotSAFT)
	case malformed && strings.HasPrefix(syntax.Msg, "unexpected EOF"):
		return refusal(msgCut.With(syntax.Line))
	case malformed && syntax.Msg == "invalid UTF-8":
		return refusal(msgNotUTF8.With(syntax.Line))
	case strings.HasPrefix(err.Error(), "xml: "):
		return refusal(msgNotSAFT)
	case malformed:
		return refusal(msgMalformed.With(syntax.Line, excerpt(syntax.Msg)))
	}
	return err
}
