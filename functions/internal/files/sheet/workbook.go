package sheet

import (
	"archive/zip"
	"bytes"
	"encoding/xml"
	"errors"
	"io/fs"
	"net/url"
	"path"
	"strings"

	"golang.org/x/net/html/charset"

	"github.com/aedifica/aedifica/functions/internal/fault"
)

// workbook streams an XLSX file. Excelize's streaming reader does not say
// whether 1.125 is a number or text, nor which cells are merged, and its other
// reader holds many times a sheet's size in memory.
type workbook struct {
	// files are the archive's, by partName.
	files   map[string]*zip.File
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
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil {
		return nil, err
	}
	w := &workbook{files: map[string]*zip.File{}}
	// archive/zip fails a part that turns out longer than it says here.
	var unpacked uint64
	for _, part := range archive.File {
		w.files[partName("", part.Name)] = part
		if unpacked += min(part.UncompressedSize64, MaxUnpackedBytes+1); unpacked > MaxUnpackedBytes {
			return nil, errUnpacksTooLarge()
		}
	}
	root, err := w.partsOf("")
	if errors.Is(err, fs.ErrNotExist) || (err == nil && path.Ext(root["officeDocument"]) != ".xml") {
		return nil, refusal(msgNotSpreadsheet)
	}
	var index workbookIndex
	if err == nil {
		err = w.unmarshal(root["officeDocument"], &index)
	}
	if err != nil {
		return nil, err
	}
	if len(index.Sheets) == 0 {
		return nil, refusal(msgNotSpreadsheet)
	}
	parts, err := w.partsOf(root["officeDocument"])
	if err == nil {
		err = errors.Join(w.readStrings(parts["sharedStrings"]), w.readFormats(parts["styles"], index.Properties.Date1904))
	}
	if err != nil {
		return nil, err
	}
	read := map[string]bool{}
	for _, listed := range index.Sheets {
		part := parts[listed.Part]
		if part == "" || read[part] || (listed.State != "" && listed.State != "visible") {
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

func (w *workbook) stream(name string, most uint64, read func(*xml.Decoder) error) error {
	file := w.files[name]
	if file == nil {
		return fs.ErrNotExist
	}
	if file.UncompressedSize64 > most {
		return errUnpacksTooLarge()
	}
	part, err := file.Open()
	if err != nil {
		return err
	}
	defer func() { _ = part.Close() }()
	in := xml.NewDecoder(part)
	in.CharsetReader = charset.NewReaderLabel
	return read(in)
}

// partName resolves a name against a folder. Parts are named as addresses are, in any case.
func partName(folder, name string) string {
	if plain, err := url.PathUnescape(name); err == nil {
		name = plain
	}
	if name = strings.ToLower(strings.ReplaceAll(name, `\`, "/")); !path.IsAbs(name) {
		name = path.Join("/", folder, name)
	}
	return path.Clean(name)
}

// partsOf returns the parts that a part, or else the package, relates to: both by their id and by their type.
func (w *workbook) partsOf(owner string) (map[string]string, error) {
	var listed struct {
		All []struct {
			ID     string `xml:"Id,attr"`
			Type   string `xml:"Type,attr"`
			Target string `xml:"Target,attr"`
		} `xml:"Relationship"`
	}
	folder, name := path.Split(owner)
	err := w.unmarshal(partName(folder, "_rels/"+name+".rels"), &listed)
	parts := map[string]string{}
	for _, part := range listed.All {
		name, kind := partName(folder, part.Target), path.Base(part.Type)
		// Programs list shared texts and styles that they had no need to write.
		if w.files[name] != nil || kind == "worksheet" {
			parts[part.ID], parts[kind] = name, name
		}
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
