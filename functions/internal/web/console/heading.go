package console

func (kind *paperKind) headingForm(v *visit, p paper) *form {
	return v.formFor(kind.about, kind.fields()).without(p.lacks...).without("archived")
}

func (kind *paperKind) showHeading(v *visit) error {
	p, err := kind.opened(v, 0)
	if err != nil {
		return err
	}
	return showForm(v, formPage{Title: p.Name, Back: kind.path(p.ID)}, filledFrom(kind.headingForm(v, p), p.heading, p.Version), nil)
}

func (kind *paperKind) saveHeading(v *visit) error {
	p, err := kind.opened(v, v.number("version"))
	if err != nil {
		return err
	}
	f, page := kind.headingForm(v, p).posted(), formPage{Title: p.Name, Back: kind.path(p.ID)}
	patch, err := f.object()
	if err == nil && len(patch) > 0 {
		p, page.Meanwhile, err = kind.saveTo(v, p, patch)
	}
	if err = carryOver(f, err, p.heading, p.Version); err != nil {
		return showForm(v, page, f, err)
	}
	return v.goTo(markedSaved(page.Back))
}

func (kind *paperKind) archive(v *visit) error {
	_, err := kind.update(v, v.seen(), object{"archived": v.r.PostFormValue("archived") == "true"})
	return v.back(err)
}
