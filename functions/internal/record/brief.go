package record

import (
	"context"

	"github.com/go-json-experiment/json/jsontext"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/model"
)

// Hit is a record of any kind, in brief.
type Hit struct {
	Resource string   `json:"resource"`
	ID       model.ID `json:"id"`
	Title    string   `json:"title"`
	Subtitle string   `json:"subtitle,omitzero"`
}

// URL returns the record's address in the console.
func (h Hit) URL(s *Session) string { return Named(h.Resource).Info().URL(s, h.ID) }

func (r *Kind[R]) brief(s *Session, record R) Hit {
	hit := Hit{Resource: r.Name, ID: record.Base().ID, Title: r.One.In(s.Org.Language)}
	if r.Headline != nil {
		hit.Title, hit.Subtitle = r.Headline(record)
	}
	return hit
}

// Briefs implements AnyKind.
func (r *Kind[R]) Briefs(ctx context.Context, s *Session, filter jsontext.Value) (Page[Hit], error) {
	page, err := r.listBy(ctx, s, filter)
	briefs := Page[Hit]{NextCursor: page.NextCursor}
	for _, record := range page.Items {
		briefs.Items = append(briefs.Items, r.brief(s, record))
	}
	return briefs, err
}

// Fetch implements AnyKind.
func (r *Kind[R]) Fetch(ctx context.Context, s *Session, id model.ID) (Hit, jsontext.Value, error) {
	record, err := r.Get(ctx, s, id)
	if err != nil {
		return Hit{}, nil, err
	}
	return r.brief(s, record), codec.Encode(record), nil
}
