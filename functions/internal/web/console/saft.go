package console

import (
	"bytes"
	"cmp"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/files/saft"
	"github.com/aedifica/aedifica/functions/internal/files/sheet"
	"github.com/aedifica/aedifica/functions/internal/office/fiscal"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

const saftUploadRoute = "POST /saft/upload"

// saftPage is the form for a SAF-T, its preview, or what its import did.
type saftPage struct {
	// Href is the kept file's address.
	Href, Name string
	Report     *fiscal.Report
	// Done is set once the import has run to its end.
	Done bool
}

// Megabytes is the most that a file may have.
func (saftPage) Megabytes() int { return sheet.MaxFileBytes >> 20 }

func showSAFTUpload(v *visit) error { return show(v, "saft", saftPage{}) }

func uploadSAFT(v *visit) error {
	file, err := postedFile(v)
	if fault.Is(err, fault.TooLarge) {
		err = fault.New(fault.TooLarge, msgZipIt.With(saftPage{}.Megabytes()))
	}
	if err == nil && len(file.Data) == 0 {
		err = fault.New(fault.InvalidArgument, msgNoFile)
	}
	if err != nil {
		return showProblem(v, "saft", saftPage{}, err)
	}
	id, err := imports.KeepUpload(v.ctx, v.person, file)
	if err != nil {
		return err
	}
	return v.goTo("/saft/" + string(id))
}

func previewSAFT(v *visit) error { return runSAFT(v, nil, nil) }

func confirmSAFT(v *visit) error {
	settled := v.r.PostFormValue("settled")
	if settled == "until" {
		settled = v.r.PostFormValue("until")
	}
	var options fiscal.Options
	if settled == "" || options.SettledUntil.ReadInput(settled) != nil {
		return runSAFT(v, nil, fault.New(fault.InvalidArgument, msgSayWhatIsPaid))
	}
	return runSAFT(v, &options, nil)
}

// runSAFT imports a kept file or, without options, shows what that would do.
func runSAFT(v *visit, options *fiscal.Options, problem error) error {
	kept, err := imports.KeptUpload(v.ctx, v.person, v.id())
	if err != nil {
		return showProblem(v, "saft", saftPage{}, err)
	}
	data := saftPage{Href: v.link("saft", v.id()), Name: kept.Name}
	report, err := importSAFT(v, kept.Data, *cmp.Or(options, &fiscal.Options{SettledUntil: fiscal.NoneSettled, DryRun: true}))
	switch {
	case err == nil:
		data.Report, data.Done = &report, options != nil
	case options != nil && v.ctx.Err() == nil:
		// The preview says what is left, and offers to go on.
		return runSAFT(v, nil, err)
	}
	return showProblem(v, "saft", data, cmp.Or(err, problem))
}

func importSAFT(v *visit, content []byte, options fiscal.Options) (fiscal.Report, error) {
	file, err := saft.Open(bytes.NewReader(content), int64(len(content)))
	if err != nil {
		return fiscal.Report{}, err
	}
	return fiscal.Import(v.ctx, v.person, file, options)
}
