package console

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

const (
	uploadRoute = "POST /import/upload"
	// uploadLimit leaves room for the form round a file.
	uploadLimit = sheet.MaxFileBytes + 64<<10
	previewRows = 12
	// columnPrefix starts the name of the control that gives a column its field.
	columnPrefix = "column"
)

type uploadPage struct {
	As     imports.ImportKind
	Drafts []*model.Document
}

func showUpload(v *visit) error { return uploadForm(v, nil) }

func uploadForm(v *visit, problem error) (err error) {
	data := uploadPage{As: imports.ImportKind(cmp.Or(v.r.FormValue("as"), string(imports.AsCatalog)))}
	if _, err := readValues[imports.ImportTarget](url.Values{"as": {string(data.As)}}, "as"); err != nil {
		return errNoPage
	}
	if data.As == imports.AsPositions {
		filter := sales.DocumentFilter{}
		filter.Status, filter.Limit = model.Draft, 100
		drafts, err := sales.Documents.List(v.ctx, v.Session, filter)
		if err != nil {
			return err
		}
		data.Drafts = drafts.Items
	}
	return showProblem(v, "upload", data, problem)
}

// Kinds are the things that can be imported.
func (uploadPage) Kinds() []string { return imports.AsCatalog.Values() }

func upload(v *visit) error {
	target, err := readValues[imports.ImportTarget](v.r.PostForm, "as", "documentId")
	if err != nil {
		return err
	}
	file, err := postedFile(v)
	if err != nil {
		return uploadForm(v, err)
	}
	// What no choice in the preview can mend is said at once, before a draft is made for it.
	if read, err := sheet.Read(file.Data, target.As, sheet.Options{}); err != nil && len(read.Sheets) < 2 {
		return uploadForm(v, err)
	}
	id, err := imports.KeepUpload(v.ctx, v.person, file)
	if err != nil {
		return err
	}
	if target.As == imports.AsPositions && target.DocumentID == "" {
		quote := sales.NewDocument{Type: model.Quote}
		quote.Title = strings.TrimSuffix(file.Name, path.Ext(file.Name))
		made, err := sales.CreateDocument(v.ctx, v.Session, quote, string(id))
		if err != nil {
			return err
		}
		target.DocumentID = made.ID
	}
	return v.goTo("/import/" + string(id) + "?" + url.Values{"as": {string(target.As)}, "documentId": {string(target.DocumentID)}}.Encode())
}

func postedFile(v *visit) (imports.Upload, error) {
	file, about, err := v.r.FormFile("file")
	if err != nil {
		return imports.Upload{}, fault.New(fault.InvalidArgument, msgNoFile)
	}
	data, err := sheet.ReadAll(file)
	name := []rune(about.Filename)
	return imports.Upload{Name: string(name[:min(len(name), 120)]), Data: data}, errors.Join(err, file.Close())
}

// importPage is a file's preview, or what its import did.
type importPage struct {
	imports.ImportTarget
	sheet.Options
	ID     model.ID
	Name   string
	Report *sheet.Report
	Rows   listing
	// Sheets and Fields are what can be chosen; Choices is all that was, for the step that imports.
	Sheets, Fields []string
	Choices        string
	// Onward is where the imported rows are.
	Onward string
}

func previewImport(v *visit) error { return runImport(v, true) }
func confirmImport(v *visit) error { return runImport(v, false) }

// runImport reads its choices from the address, so that a step repeats exactly what its preview showed.
func runImport(v *visit, dryRun bool) (err error) {
	query := v.r.URL.Query()
	data := importPage{ID: v.id(), Choices: query.Encode()}
	if data.ImportTarget, err = readValues[imports.ImportTarget](query, "as", "documentId"); err != nil {
		return err
	}
	kept, err := imports.KeptUpload(v.ctx, v.person, data.ID)
	if err != nil {
		return uploadForm(v, err)
	}
	data.DryRun, data.Name, data.Fields = dryRun, kept.Name, sheet.Fields(data.As)
	data.Onward = v.at(map[imports.ImportKind]string{
		imports.AsCatalog: "/catalog", imports.AsContacts: "/contacts", imports.AsTimeEntries: "/hours", imports.AsPositions: "/documents/" + string(data.DocumentID),
	}[data.As])
	return showProblem(v, "import", &data, data.load(v, kept.Data, query))
}

func (p *importPage) load(v *visit, content []byte, query url.Values) (err error) {
	if p.Options, err = readValues[sheet.Options](query, "sheet", "decimalSeparator", "dateOrder", "emptyQuantity"); err != nil {
		return err
	}
	if p.Chosen, err = chosenColumns(v, query, p.Fields); err != nil {
		return err
	}
	file, err := sheet.Read(content, p.As, p.Options)
	p.Sheets = file.Sheets
	if err != nil {
		return err
	}
	report, err := sheet.Loader{Send: imports.In(v.Session), Language: v.Org.Language}.Load(v.ctx, file, p.ImportTarget)
	if err == nil {
		p.Report = &report
		p.Rows.Entries = each(file.Rows(previewRows), func(row map[string]string) entry { return p.entryOf(v, row) })
	}
	return err
}

// chosenColumns gives each field the column whose control names it. Before the form is first sent there are none.
func chosenColumns(v *visit, query url.Values, fields []string) (map[string]string, error) {
	chosen := map[string]string{}
	for name := range query {
		letter, isColumn := strings.CutPrefix(name, columnPrefix)
		if field := query.Get(name); isColumn && field != "" {
			if chosen[field] != "" {
				return nil, fault.New(fault.InvalidArgument, msgFieldTwice.With(v.label(field)))
			}
			chosen[field] = letter
		}
	}
	for _, field := range fields {
		if _, named := chosen[field]; !named && len(chosen) > 0 {
			chosen[field] = ""
		}
	}
	return chosen, nil
}

// entryOf shows a row as it was understood, with its numbers as the firm writes them.
func (p *importPage) entryOf(v *visit, row map[string]string) entry {
	line := entry{Title: cmp.Or(row[sheet.Label(p.As)], "—")}
	for _, field := range p.Fields {
		value := row[field]
		number, _ := money.Parse(value)
		switch field {
		case sheet.Label(p.As), "level":
			continue
		case "unitPrice":
			line.Amount = v.euros(number.Price())
			continue
		case "kind", "type", "mode", "reverseCharge":
			if line.Status == "" && field != "reverseCharge" {
				line.Status = value
				continue
			}
			value = v.label(value)
		case "quantity", "unitCost", "vatRate", "markupPercent", "discountPercent":
			value = money.Format(number, v.Org.Language)
		}
		if value != "" {
			line.Detail = dotted(line.Detail, v.label(field)+": "+value)
		}
	}
	return line
}
