package sheet

import (
	"context"
	"crypto/rand"
	"errors"
	"slices"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

const (
	// lineOverhead is the most that a stored line adds to its row: an id, a kind and a rate.
	lineOverhead   = 96
	parallelChecks = 4
)

// Loader stores files through import_rows, wherever that runs.
type Loader struct {
	// Send calls import_rows with an idempotency key. It is called from several goroutines.
	Send     func(ctx context.Context, rows imports.Import, key string) (imports.Imported, error)
	Language i18n.Language
	// Progress, if set, hears how many rows have been checked, and then how many are stored.
	Progress func(storing bool, done, total int)
	// Approve, if set, sees what the check found, and can stop the import before its first write. It may also complete the target.
	Approve func(preview Report, target *imports.ImportTarget) (bool, error)
}

// Load checks every row, and stores them unless one is wrong or the target is a
// dry run. import_rows knows the record of each row, so a second run adds only
// what the first did not reach.
func (l Loader) Load(ctx context.Context, file *File, target imports.ImportTarget) (Report, error) {
	report := file.report(l.Language)
	if report.DryRun = target.DryRun; report.DryRun {
		report.takeSample(file)
	}
	checked := target
	checked.DryRun = target.DryRun || l.Approve != nil
	if err := checked.Check(); err != nil || len(report.Errors) > 0 {
		return report, err
	}
	batches, err := l.check(ctx, file.batches(target.Version), target)
	if err != nil {
		return report, err
	}
	if err := l.findLacking(ctx, batches, target); err != nil {
		return report, err
	}
	if report.takeFindings(file, batches, l.Language); len(report.Errors) > 0 {
		return report, nil
	}
	if err := fit(batches); err != nil {
		return report, err
	}
	report.takeCounts(batches)
	if l.Approve != nil && !target.DryRun {
		if approved, err := l.Approve(report, &target); err != nil || !approved {
			report.DryRun = true
			return report, err
		}
	}
	if !target.DryRun {
		if done, err := l.store(ctx, batches, target); err != nil {
			return report, interrupted(err, done, report.Rows)
		}
		report.takeCounts(batches)
		err = l.keepReading(ctx, file, target)
	}
	return report, err
}

// linesLacking counts the draft's lines that a bill lacks, if it is one that the draft has had before.
func linesLacking(batches []*batch) int {
	paired := 0
	for _, b := range batches {
		paired += len(b.result.Paired)
	}
	if room := batches[0].result.Room; room != nil && paired > 0 {
		return model.MaxPositions - room.Positions - paired
	}
	return 0
}

// findLacking has the last batch name those lines. No call sees the whole of a long bill, so it is told what the others have.
func (l Loader) findLacking(ctx context.Context, batches []*batch, target imports.ImportTarget) (err error) {
	if len(batches) == 1 || linesLacking(batches) <= 0 {
		return nil
	}
	last := batches[len(batches)-1]
	told := *last
	for _, b := range batches[:len(batches)-1] {
		told.paired = append(told.paired, b.result.Paired...)
	}
	last.result, err = l.Send(ctx, told.call(target, true), rand.Text())
	return err
}

// each runs work on the batches in order, a few at a time, and starts none after an error.
// It returns how many rows it finished.
func (l Loader) each(batches []*batch, parallel int, storing bool, work func(*batch) error) (done int, err error) {
	var (
		group errgroup.Group
		mu    sync.Mutex
		ended atomic.Bool
		total int
	)
	for _, b := range batches {
		total += len(b.entries)
	}
	group.SetLimit(parallel)
	for _, b := range batches {
		group.Go(func() error {
			if ended.Load() {
				return nil
			}
			if err := work(b); err != nil {
				ended.Store(true)
				return err
			}
			mu.Lock()
			defer mu.Unlock()
			if done += len(b.entries); l.Progress != nil {
				l.Progress(storing, done, total)
			}
			return nil
		})
	}
	err = group.Wait()
	return done, err
}

// errEnough ends a check that has found as many errors as a report shows.
var errEnough = errors.New("sheet: enough errors")

// check rehearses the batches, and returns them cut so that each fits in one commit.
func (l Loader) check(ctx context.Context, batches []*batch, target imports.ImportTarget) (checked []*batch, err error) {
	var (
		found    atomic.Int64
		rehearse func(*batch) ([]*batch, error)
		parts    = make([][]*batch, len(batches))
	)
	rehearse = func(b *batch) (_ []*batch, err error) {
		b.result, err = l.Send(ctx, b.call(target, true), rand.Text())
		// What a commit weighs depends on the records that are there, so only the store can say.
		if fault.Is(err, fault.TooLarge) && target.As != imports.AsPositions && len(b.entries) > 1 {
			halves := b.halves()
			first, err := rehearse(halves[0])
			if err != nil {
				return first, err
			}
			second, err := rehearse(halves[1])
			return append(first, second...), err
		}
		if err == nil && found.Add(int64(len(b.result.Errors))) >= imports.MaxImportErrors {
			err = errEnough
		}
		return []*batch{b}, err
	}
	_, err = l.each(batches, parallelChecks, false, func(b *batch) (err error) {
		parts[slices.Index(batches, b)], err = rehearse(b)
		return err
	})
	if errors.Is(err, errEnough) {
		err = nil
	}
	return slices.Concat(parts...), err
}

// fit refuses positions whose batches each fit in the document, but not all together.
func fit(batches []*batch) error {
	room := batches[0].result.Room
	if room == nil || len(batches) == 1 {
		return nil
	}
	positions, bytes := 0, 0
	for _, b := range batches {
		stored := 0
		for _, e := range b.entries {
			stored += weigh([]entry{newEntry(e.row, e.shown())})
		}
		positions += b.result.Created
		bytes += (stored/len(b.entries) + lineOverhead) * b.result.Created
	}
	if positions > room.Positions || bytes > room.Bytes {
		return fault.New(fault.TooLarge, msgNoRoom.With(positions, bytes>>10, room.Positions, room.Bytes>>10))
	}
	return nil
}

// store sends the batches that change something. While one commits, the next is planned.
func (l Loader) store(ctx context.Context, batches []*batch, target imports.ImportTarget) (done int, err error) {
	parallel, isBill, moved := 2, target.As == imports.AsPositions, false
	if isBill {
		parallel = 1
	}
	return l.each(batches, parallel, true, func(b *batch) (err error) {
		if b.result.Unchanged == len(b.entries) && !moved {
			return nil
		}
		if isBill {
			// A bill's later lines follow the earlier ones, wherever those go.
			moved = true
		}
		// A new key, because the same rows may be due again: a price list that was changed back.
		if b.result, err = l.Send(ctx, b.call(target, false), rand.Text()); err == nil && len(b.result.Errors) > 0 {
			// Someone has changed the firm's data since the check.
			wrong := b.result.Errors[0]
			return fault.New(fault.InvalidState, msgRowNowWrong.With(b.rowInFile(wrong.Row), wrong.Message))
		}
		return err
	})
}

// interrupted adds to an error how far the import got.
func interrupted(err error, done, total int) error {
	failure := *fault.From(err)
	if failure.Text == nil {
		failure.Text = i18n.Phrase{}
	}
	failure.Text = msgInterrupted.With(done, total, failure.Text)
	return &failure
}
