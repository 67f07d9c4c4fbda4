package console

import (
	"cmp"
	"net/http"
	"slices"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/record"
)

// surroundings is what the page of a document or an extra shows around it.
type surroundings struct {
	// Base is the firm's address in the console, and Href the paper's.
	Base, Href, Name string
	Review           review
	Talk             talk
	Chapters         []chapter
	History          listing
}

// surround reads, side by side, what was said about a paper and what has changed in it. request is nil on a page that is no request's.
func (kind *paperKind) surround(v *visit, p paper, requests []model.RequestBrief, request *model.Request, further ...baseline) (surroundings, error) {
	s := surroundings{Base: v.at(""), Href: v.at(kind.path(p.ID)), Name: p.Name}
	var group errgroup.Group
	group.Go(func() (err error) {
		s.Review, err = kind.review(v, p, cmp.Or(request, &model.Request{}).EntityVersion, requests, further...)
		return err
	})
	group.Go(func() (err error) { s.Talk, err = v.talkAbout(p.ID, request); return err })
	group.Go(func() (err error) { s.History, err = v.history(p.ID, record.Paging{Limit: 8}); return err })
	err := group.Wait()
	s.Chapters = chaptersOf(p.Lines, s.Review.Touched)
	return s, err
}

// baseline is an earlier paper that a person should compare the page's with.
type baseline struct {
	id      model.ID
	version int
	title   i18n.Text
}

// baselines returns the version that the person saw last or, if they saw none, the first that they were
// asked about; and that of the request whose page this is. asked is 0 on a page that is no request's.
func baselines(shown *model.Meta, lastSeen, asked int, requests []model.RequestBrief) (found []baseline) {
	add := func(version int, title i18n.Phrase) {
		if version > 0 && version < shown.Version && !slices.ContainsFunc(found, func(b baseline) bool { return b.version == version }) {
			found = append(found, baseline{shown.ID, version, title.With(version)})
		}
	}
	add(lastSeen, msgSinceSeen)
	add(asked, msgSinceAsked)
	if len(found) == 0 && len(requests) > 0 {
		add(slices.MinFunc(requests, func(a, b model.RequestBrief) int { return a.EntityVersion - b.EntityVersion }).EntityVersion, msgSinceFirstAsked)
	}
	return found
}

// review is what a page says of a paper's past.
type review struct {
	Changes []*changes
	// Unchanged says that a version which was compared shows the same.
	Unchanged string
	// Touched holds the lines that the changes are about.
	Touched map[model.ID]bool
	// Beacon is where the page reports that it was seen.
	Beacon string
}

// review compares the paper on a page with its baselines, or with the version that the parameter "since" names.
func (kind *paperKind) review(v *visit, shown paper, asked int, requests []model.RequestBrief, further ...baseline) (r review, err error) {
	sight, err := v.person.SightOf(v.ctx, shown.ID)
	if err != nil {
		return r, err
	}
	if shown.Version > sight.Latest {
		r.Beacon = v.at(kind.path(shown.ID) + "/seen")
	}
	earlier := append(baselines(shown.Meta, sight.Before(shown.Version), asked, requests), further...)
	if since := v.number("since"); since > 0 && since < shown.Version {
		earlier = []baseline{{shown.ID, since, msgSinceVersion.With(since)}}
	}
	var group errgroup.Group
	r.Changes = make([]*changes, len(earlier))
	for i, b := range earlier {
		group.Go(func() error {
			from, err := kind.withLines(v, b.id, b.version)
			if err == nil {
				r.Changes[i], err = kind.compare(v, b.title, from, shown)
			}
			return err
		})
	}
	if err = group.Wait(); len(earlier) > 0 && r.Changes[0] == nil && shown.open {
		r.Unchanged = v.say(earlier[0].title)
	}
	r.Changes, r.Touched = slices.DeleteFunc(r.Changes, func(c *changes) bool { return c == nil }), map[model.ID]bool{}
	for _, c := range r.Changes {
		for _, line := range c.Lines {
			r.Touched[line.Line().ID] = true
		}
	}
	return r, err
}

// noteSight takes the page's own report, so that neither a link's preview nor a tab in the background counts as a sight.
func (kind *paperKind) noteSight(v *visit) error {
	seen, err := kind.load(v, v.id(), v.number("version"))
	if err == nil {
		err = v.person.Saw(v.ctx, seen.ID, seen.Version)
	}
	if err == nil {
		v.w.WriteHeader(http.StatusNoContent)
	}
	return err
}
