package console

import (
	"cmp"
	"errors"
	"net/url"
	"path"
	"slices"
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/memory"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
	"github.com/aedifica/aedifica/functions/internal/office/sales"
)

const (
	uploadRoute = "POST /import/upload"
	// uploadLimit leaves room for the form round a file.
	uploadLimit = sheet.MaxFileBytes + 64<<10
	// columnPrefix starts the name of the control that gives a column its field.
	columnPrefix    = "column"
	paidUntilChoice = "paidUntil"
)

// The choices of an import, which a preview's address holds.
var (
	targetChoices  = []string{"as", "documentId", "supplierId", "memberId", "rename"}
	readingChoices = []string{"sheet", "firstRow", "decimalSeparator", "dateOrder", "emptyQuantity"}
	allChoices     = slices.Concat(targetChoices, readingChoices, []string{paidUntilChoice})
)

type uploadPage struct {
	As     imports.ImportKind
	Drafts []*model.Document
	Owner  shownForm
}

func showUpload(v *visit) error { return uploadForm(v, nil) }

func uploadForm(v *visit, problem error) (err error) {
	data := uploadPage{As: imports.ImportKind(cmp.Or(v.r.FormValue("as"), string(imports.AsCatalog)))}
	if _, err := readValues[imports.ImportTarget](url.Values{"as": {string(data.As)}}, "as"); err != nil {
		return errNoPage
	}
	switch data.As {
	case imports.AsPositions:
		filter := sales.DocumentFilter{}
		filter.Status, filter.Limit = model.Draft, 100
		drafts, err := sales.Documents.List(v.ctx, v.Session, filter)
		if err != nil {
			return err
		}
		data.Drafts = drafts.Items
	case imports.AsCatalog:
		if data.Owner, err = ownerPicker(v, data.As, v.r.Form); err != nil {
			return err
		}
	}
	return showProblem(v, "upload", data, problem)
}

// ownerPicker asks whose price list, or whose hours, a file holds.
func ownerPicker(v *visit, kind imports.ImportKind, choices url.Values) (shownForm, error) {
	name := map[imports.ImportKind]string{imports.AsCatalog: "supplierId", imports.AsTimeEntries: "memberId"}[kind]
	if name == "" {
		return shownForm{}, nil
	}
	return formOf[imports.ImportTarget](v, name).suggest(choices).show(nil)
}

// Kinds are the things that can be imported.
func (uploadPage) Kinds() []string { return imports.AsCatalog.Values() }

func upload(v *visit) error {
	if _, err := readValues[imports.ImportTarget](v.r.PostForm, targetChoices...); err != nil {
		return err
	}
	file, err := postedFile(v)
	if err != nil {
		return uploadForm(v, err)
	}
	id, err := imports.KeepUpload(v.ctx, v.person, file)
	if err != nil {
		return err
	}
	return v.goTo("/import/" + string(id) + "?" + choicesIn(v.r.PostForm).Encode())
}

func postedFile(v *visit) (imports.Upload, error) {
	file, about, err := v.r.FormFile("file")
	if err != nil {
		return imports.Upload{}, fault.New(fault.InvalidArgument, msgNoFile)
	}
	data, err := sheet.ReadAll(file)
	if err == nil && len(data) == 0 {
		err = fault.New(fault.InvalidArgument, msgEmptyFile)
	}
	name := []rune(about.Filename)
	return imports.Upload{Name: string(name[:min(len(name), 120)]), Data: data}, errors.Join(err, file.Close())
}

// choicesIn returns the choices in a form or an address. Columns count only for the table that they were chosen on.
func choicesIn(sent url.Values) url.Values {
	choices, columns := url.Values{}, url.Values{}
	for name := range sent {
		if strings.HasPrefix(name, columnPrefix) {
			columns.Set(name, sent.Get(name))
		}
	}
	for _, name := range allChoices {
		if value := sent.Get(name); value != "" {
			choices.Set(name, value)
		}
	}
	otherTable := sent.Has("table") && sent.Get("table") != tableOf(sent.Get("sheet"), sent.Get("firstRow"))
	// Columns that nobody chose give way to those that are remembered for another supplier.
	untouched := sent.Get("suggested") == columns.Encode() && sent.Get("suggestedFor") != sent.Get("supplierId")
	if !otherTable && !untouched {
		for name := range columns {
			choices[name] = columns[name]
		}
	}
	return choices
}

func tableOf(sheetName, firstRow string) string { return firstRow + ":" + sheetName }

// importPage is a file's preview, or what its import did.
type importPage struct {
	imports.ImportTarget
	sheet.Options
	ID      model.ID
	Name    string
	File    *sheet.File
	Report  *sheet.Report
	Owner   shownForm
	Fields  []string
	Rows    listing
	Changes []changedRecord
	// Refusal is what is wrong with the file as a whole.
	Refusal string
	// Stale says that the person asked to import something other than what they had been shown.
	Stale bool
	Done  bool
	// Onward is where the imported rows are.
	Onward string
}

func previewImport(v *visit) error {
	return runImport(v, choicesIn(v.r.URL.Query()), "")
}

// confirmImport imports only what the last preview showed. After any other choice, or a change in the firm's data, it previews again.
func confirmImport(v *visit) error {
	choices := choicesIn(v.r.PostForm)
	if shown := v.r.PostFormValue("shown"); shown != "" {
		return runImport(v, choices, shown)
	}
	return v.goTo("/import/" + string(v.id()) + "?" + choices.Encode())
}

func runImport(v *visit, choices url.Values, shown string) (err error) {
	data := &importPage{ID: v.id(), Stale: v.r.URL.Query().Has("stale")}
	if data.ImportTarget, err = readValues[imports.ImportTarget](choices, targetChoices...); err != nil {
		return err
	}
	kept, err := imports.KeptUpload(v.ctx, v.person, data.ID)
	if err != nil {
		return uploadForm(v, err)
	}
	if err := memory.Need(v.ctx, sheet.Footprint(kept.Data)); err != nil {
		return err
	}
	data.DryRun, data.Name, data.Fields = shown == "", kept.Name, sheet.Fields(data.As)
	problem := data.load(v, kept.Data, choices, shown)
	if shown != "" && !data.Done && problem == nil {
		choices.Set("stale", "true")
		return v.goTo("/import/" + string(data.ID) + "?" + choices.Encode())
	}
	if data.Owner, err = ownerPicker(v, data.As, choices); err != nil && problem == nil {
		return err
	}
	data.Onward = v.at(cmp.Or(map[imports.ImportKind]string{
		imports.AsTimeEntries: "/hours", imports.AsPurchases: "/purchases/sort", imports.AsPositions: "/documents/" + string(data.DocumentID),
	}[data.As], "/"+string(data.As)))
	data.word(v, problem)
	return showRefused(v, "import", data, problem)
}

// load reads the file and checks its rows. If they come to what was shown, it stores them.
func (p *importPage) load(v *visit, content []byte, choices url.Values, shown string) (err error) {
	options, wrongChoice := readValues[sheet.Options](choices, readingChoices...)
	if wrongChoice == nil {
		p.Options = options
	}
	if paid := choices.Get(paidUntilChoice); paid != "" {
		if problem := p.PaidUntil.ReadInput(paid); problem != nil {
			wrongChoice = fault.Invalid(paidUntilChoice, problem)
		}
	}
	var columns []sheet.Column
	for name := range choices {
		if letter, isColumn := strings.CutPrefix(name, columnPrefix); isColumn {
			columns = append(columns, sheet.Column{Letter: letter, Field: choices.Get(name)})
		}
	}
	if columns != nil {
		p.Chosen = sheet.ChoiceOf(p.As, columns)
	}
	loader := sheet.Loader{Send: imports.In(v.Session), Language: v.Org.Language}
	if p.File, err = loader.Read(v.ctx, content, p.ImportTarget, p.Options); wrongChoice != nil || err != nil {
		return cmp.Or(wrongChoice, err)
	}
	loader.Approve = func(preview sheet.Report, target *imports.ImportTarget) (bool, error) {
		if p.Report = &preview; p.Fingerprint() != shown {
			return false, nil
		}
		return true, p.openQuote(v, target)
	}
	report, err := loader.Load(v.ctx, p.File, p.ImportTarget)
	if p.Report = nil; err != nil {
		return err
	}
	p.Report, p.Done = &report, !report.DryRun && len(report.Errors) == 0
	return nil
}

// openQuote makes the quote for a bill that has none, once for each upload.
func (p *importPage) openQuote(v *visit, target *imports.ImportTarget) error {
	if p.As != imports.AsPositions || p.DocumentID != "" {
		return nil
	}
	quote := sales.NewDocument{Type: model.Quote}
	quote.Title = strings.TrimSuffix(p.Name, path.Ext(p.Name))
	made, err := sales.CreateDocument(v.ctx, v.Session, quote, string(p.ID))
	if err == nil {
		p.DocumentID, target.DocumentID = made.ID, made.ID
	}
	return err
}

// Fingerprint sums up a preview: how the file is read, where its rows go, and what they change.
func (p *importPage) Fingerprint() string {
	target, options, report := p.ImportTarget, p.Options, *p.Report
	target.DryRun, options.Sheet = false, p.File.Sheet
	report.DryRun, report.Sample, report.Version = false, nil, 0
	return codec.Hash(string(codec.Encode(target)) + string(codec.Encode(options)) + string(p.PaidUntil) + string(codec.Encode(report)))
}

// HasDates reports whether the kind of file has any.
func (p *importPage) HasDates() bool { return slices.Contains(p.Fields, "date") }

// Table names the table whose columns the page offers.
func (p *importPage) Table() string {
	if p.FirstRow == 0 {
		return tableOf(p.File.Sheet, "")
	}
	return tableOf(p.File.Sheet, strconv.Itoa(p.FirstRow))
}

// Suggested is the columns as the form would send them, if the person has chosen none.
func (p *importPage) Suggested() string {
	if p.Chosen != nil {
		return ""
	}
	columns := url.Values{}
	for _, column := range p.File.Columns {
		columns.Set(columnPrefix+column.Letter, column.Field)
	}
	return columns.Encode()
}
