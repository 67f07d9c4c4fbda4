package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"path"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

// workbook streams an XLSX file. Excelize's streaming reader does not say
// whether 1.125 is a number or text, nor which cells are merged, and its other
// reader holds many times a sheet's size in memory.
type workbook struct {
	archive *zip.Reader
	strings []string
	// formats are by style; nil is General.
	formats []*numberFormat
	budget  cellBudget
}

type workbookIndex struct {
	Properties struct {
		Date1904 bool `xml:"date1904,attr"`
	} `xml:"workbookPr"`
	Sheets []struct {
		Name  string `xml:"name,attr"`
		State string `xml:"state,attr"`
		Part  string `xml:"id,attr"`
	} `xml:"sheets>sheet"`
}

// maxIndexBytes bounds the parts that are decoded whole.
const maxIndexBytes = 20 << 20

// readWorkbook returns the visible sheets.
func readWorkbook(data []byte) ([]*table, error) {
	tables, err := unpack(data)
	if _, known := errors.AsType[*fault.Error](err); err != nil && !known {
		return nil, fault.New(fault.InvalidArgument, msgBrokenWorkbook).Because(err)
	}
	return tables, err
}

func unpack(data []byte) (tables []*table, err error) {
	w := &workbook{}
	if w.archive, err = zip.NewReader(bytes.NewReader(data), int64(len(data))); err != nil {
		return nil, err
	}
	// archive/zip fails a part that turns out longer than it says here.
	var unpacked uint64
	for _, part := range w.archive.File {
		if unpacked += min(part.UncompressedSize64, MaxUnpackedBytes+1); unpacked > MaxUnpackedBytes {
			return nil, errUnpacksTooLarge()
		}
	}
	var index workbookIndex
	if err := w.unmarshal("xl/workbook.xml", &index); errors.Is(err, fs.ErrNotExist) {
		return nil, refusal(msgNotSpreadsheet)
	} else if err != nil {
		return nil, err
	}
	parts, err := w.parts()
	if err == nil {
		err = errors.Join(w.readStrings(parts["sharedStrings"]), w.readFormats(parts["styles"], index.Properties.Date1904))
	}
	if err != nil {
		return nil, err
	}
	read := map[string]bool{}
	for _, listed := range index.Sheets {
		part := parts[listed.Part]
		if read[part] || (listed.State != "" && listed.State != "visible") {
			continue
		}
		read[part] = true
		sheet, err := w.readSheet(part)
		if err != nil {
			return nil, err
		}
		sheet.name = listed.Name
		tables = append(tables, sheet)
	}
	return tables, nil
}

func errUnpacksTooLarge() error {
	return fault.New(fault.TooLarge, msgUnpacksTooLarge.With(MaxUnpackedBytes>>20))
}

func (w *workbook) unmarshal(name string, into any) error {
	return w.stream(name, maxIndexBytes, func(in *xml.Decoder) error { return in.Decode(into) })
}

func (w *workbook) stream(name string, most int64, read func(*xml.Decoder) error) error {
	part, err := w.archive.Open(name)
	if err != nil {
		return err
	}
	defer func() { _ = part.Close() }()
	if info, err := part.Stat(); err != nil || info.Size() > most {
		return errors.Join(err, errUnpacksTooLarge())
	}
	return read(xml.NewDecoder(part))
}

// parts returns the name of each part in the archive, both by its id and by its type.
func (w *workbook) parts() (map[string]string, error) {
	var listed struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	err := w.unmarshal("xl/_rels/workbook.xml.rels", &listed)
	parts := map[string]string{}
	for _, part := range listed.All {
		name, absolute := strings.CutPrefix(part.Target, "/")
		if !absolute {
			name = path.Join("xl", name)
		}
		parts[part.ID], parts[path.Base(part.Type)] = name, name
	}
	return parts, err
}

func (w *workbook) readFormats(part string, from1904 bool) error {
	if part == "" {
		return nil
	}
	var styles struct {
		Custom []struct {
			ID   int    `xml:"numFmtId,attr"`
			Code string `xml:"formatCode,attr"`
		} `xml:"numFmts>numFmt"`
		Styles []struct {
			Format int `xml:"numFmtId,attr"`
		} `xml:"cellXfs>xf"`
	}
	err := w.unmarshal(part, &styles)
	known := map[int]*numberFormat{}
	for id, code := range builtInFormats {
		known[id] = parseFormat(code, from1904)
	}
	for _, custom := range styles.Custom {
		known[custom.ID] = parseFormat(custom.Code, from1904)
	}
	for _, style := range styles.Styles {
		w.formats = append(w.formats, known[style.Format])
	}
	return err
}
