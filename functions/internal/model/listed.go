package model

// Name is a reference to another record, and the field that a list shows its name in.
type Name struct {
	// Kind is the other record's, such as "contact".
	Kind string
	ID   ID
	Into *string
}

// ContactName refers to a customer or a supplier.
func ContactName(id ID, into *string) Name { return Name{"contact", id, into} }

// ProjectName refers to a project.
func ProjectName(id ID, into *string) Name { return Name{"project", id, into} }

// MemberName refers to a member.
func MemberName(id ID, into *string) Name { return Name{"member", id, into} }

// Names lists what a record refers to, which by default is nothing.
func (m *Meta) Names() []Name { return nil }

// JobNames are the names behind a customerId and a projectId.
type JobNames struct {
	CustomerName string `json:"customerName,omitzero"`
	ProjectName  string `json:"projectName,omitzero"`
}

// Names implements Record.
func (d *Document) Names() []Name {
	return []Name{ContactName(d.CustomerID, &d.CustomerName), ProjectName(d.ProjectID, &d.ProjectName)}
}

// Shorten takes out of a listed document what only a get needs to show.
func (d *Document) Shorten() { d.Intro, d.Closing, d.InternalNotes = "", "", "" }

// Names implements Record.
func (e *Extra) Names() []Name { return []Name{ProjectName(e.ProjectID, &e.ProjectName)} }

// Shorten leaves out the description.
func (e *Extra) Shorten() { e.Description = "" }

// Names implements Record.
func (p *Project) Names() []Name { return []Name{ContactName(p.CustomerID, &p.CustomerName)} }

// Shorten leaves out the description.
func (p *Project) Shorten() { p.Description = "" }

// Names implements Record.
func (m *Message) Names() []Name { return []Name{ProjectName(m.ProjectID, &m.ProjectName)} }

// Names implements Record.
func (c *CatalogItem) Names() []Name { return []Name{ContactName(c.SupplierID, &c.SupplierName)} }

// Shorten leaves out the description and the components.
func (c *CatalogItem) Shorten() { c.Description, c.Components = "", nil }

// Shorten leaves out the notes.
func (c *Contact) Shorten() { c.Notes = "" }

// Names implements Record.
func (t *TimeEntry) Names() []Name {
	return []Name{MemberName(t.MemberID, &t.MemberName), ProjectName(t.ProjectID, &t.ProjectName)}
}

// Names implements Record.
func (a *Assignment) Names() []Name {
	a.MemberNames = make([]string, len(a.MemberIDs))
	names := []Name{ProjectName(a.ProjectID, &a.ProjectName)}
	for i, id := range a.MemberIDs {
		names = append(names, MemberName(id, &a.MemberNames[i]))
	}
	return names
}
