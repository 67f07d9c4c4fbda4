package sheet

import (
	"slices"
	"strconv"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// AllSheets is the choice that reads each sheet that holds a bill as a chapter, since each trade numbers its own from 1.
const AllSheets = "*"

func (f *File) readSheets(finder headerFinder, tables []*table, options Options) error {
	f.Sheet = AllSheets
	var (
		whole  = bill{scan: &scan{File: f}}
		unread []string
	)
	for _, t := range tables {
		found, ok := finder.find(t)
		if !ok || len(found.body) == 0 || !slices.ContainsFunc(finder.core, found.has) {
			unread = append(unread, t.name)
			continue
		}
		part := &File{kind: f.kind, remarks: map[*remark]*rowList{}}
		part.describe(t.name, found)
		if err := part.readTable(finder, t, found, options); err != nil {
			return inSheet(t.name, err)
		}
		f.parts = append(f.parts, part)
		whole.lines = append(whole.lines, &billLine{row: found.titles.number, values: values{"kind": section, "level": "1", "title": t.name}})
		for _, e := range part.entries {
			line := &billLine{row: e.row, values: e.shown()}
			if line.values["kind"] == section {
				level, _ := strconv.Atoi(line.values["level"])
				line.values["level"] = strconv.Itoa(min(max(level, 1)+1, maxLevel))
			}
			whole.lines = append(whole.lines, line)
		}
		part.entries = nil
	}
	if unread != nil {
		f.notes = append(f.notes, note{"unread_sheets", msgSheetsWithoutBill.With(model.Enumerate(unread))})
	}
	if f.parts == nil {
		return refusal(msgNoQuantityColumn)
	}
	if err := whole.checkLength(); err != nil {
		return err
	}
	whole.keepLines()
	return nil
}

// inSheet says which sheet a refusal is about.
func inSheet(name string, err error) error {
	failure := *fault.From(err)
	if failure.Text != nil {
		failure.Text = msgInSheet.With(name, failure.Text)
	}
	return &failure
}
