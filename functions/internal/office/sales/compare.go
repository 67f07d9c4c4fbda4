package sales

import (
	"cmp"
	"context"
	"fmt"
	"strconv"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/office/positions"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// Comparing names two documents, or two versions of one.
type Comparing struct {
	ID           model.ID `json:"id" is:"required" doc:"The earlier document"`
	Version      int      `json:"version,omitzero" is:"min=1" doc:"Its version. Default: the present one, or without otherId the one before otherVersion"`
	OtherID      model.ID `json:"otherId,omitzero" doc:"The later document; default the same"`
	OtherVersion int      `json:"otherVersion,omitzero" is:"min=1" doc:"Its version; default the present one"`
	Cursor       string   `json:"cursor,omitzero" doc:"nextCursor, for more positions"`
}

// Comparison says what differs between two documents.
type Comparison struct {
	From          Compared                `json:"from"`
	To            Compared                `json:"to"`
	NetDifference money.Amount            `json:"netDifference"`
	Fields        []positions.FieldChange `json:"fields,omitzero"`
	Changes       model.Changes           `json:"changes"`
	Positions     []positions.LineChange  `json:"positions"`
	NextCursor    string                  `json:"nextCursor,omitzero"`
}

// Compared is one side of a Comparison.
type Compared struct {
	record.VersionRef
	Totals model.Totals `json:"totals"`
}

// Compare returns what differs, with a page of the positions that do.
func Compare(ctx context.Context, s *record.Session, want Comparing) (result Comparison, err error) {
	bound := s.Bind("compare", string(want.ID), string(want.OtherID), strconv.Itoa(want.Version), strconv.Itoa(want.OtherVersion))
	place, err := bound.Place(want.Cursor)
	if err != nil {
		return result, err
	}
	var offset uint
	if place != "" {
		if _, err := fmt.Sscan(place, &want.Version, &want.OtherVersion, &offset); err != nil {
			return result, record.ErrBadCursor()
		}
	}
	from, to, err := bothWithLines(ctx, s, want)
	if err != nil {
		return result, err
	}
	pairs := positions.Align(from.Lines, to.Lines)
	result = Comparison{
		From:          Compared{record.VersionRef{ID: from.ID, Version: from.Version}, from.Totals},
		To:            Compared{record.VersionRef{ID: to.ID, Version: to.Version}, to.Totals},
		NetDifference: to.Totals.Net.Minus(from.Totals.Net),
		Fields:        positions.FieldChanges(comparedHeading(from), comparedHeading(to)),
		Changes:       positions.CountChanges(pairs),
	}
	// Three long texts, each as it was and as it is, would fill a result by themselves.
	const textBytes = 2500
	for i, field := range result.Fields {
		result.Fields[i].From, result.Fields[i].To = record.Clip(field.From, textBytes), record.Clip(field.To, textBytes)
	}
	var next uint
	if result.Positions, next = positions.Describe(pairs, offset, len(codec.Encode(result))); next > 0 {
		result.NextCursor = bound.Cursor(fmt.Sprint(from.Version, to.Version, next))
	}
	return result, nil
}

func bothWithLines(ctx context.Context, s *record.Session, want Comparing) (from, to *model.Document, err error) {
	if to, err = Documents.LoadVersion(ctx, s, cmp.Or(want.OtherID, want.ID), want.OtherVersion); err != nil {
		return nil, nil, err
	}
	if to.ID == want.ID && want.Version == 0 {
		want.Version = max(1, to.Version-1)
	}
	if from, err = Documents.LoadVersion(ctx, s, want.ID, want.Version); err != nil {
		return nil, nil, err
	}
	var group errgroup.Group
	for _, doc := range []*model.Document{from, to} {
		group.Go(func() error { return positions.Fill(ctx, s.Tenant, s.Tenant, &doc.Priced) })
	}
	return from, to, group.Wait()
}

type headingAndStatus struct {
	model.Heading
	Status   model.DocumentStatus `json:"status"`
	Archived bool                 `json:"archived"`
}

func comparedHeading(doc *model.Document) headingAndStatus {
	return headingAndStatus{doc.Heading, doc.Status, doc.Archived}
}
