package sheet

import (
	"context"
	"crypto/rand"
	"errors"
	"sync"
	"sync/atomic"

	"golang.org/x/sync/errgroup"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/office/imports"
)

const (
	// maxBatchBytes leaves room in a request of 1 MB for all that surrounds the rows.
	maxBatchBytes = 900_000
	// lineOverhead is the most that a stored line adds to its row: an id, a kind and a rate, less the row's key.
	lineOverhead   = 64
	parallelChecks = 4
)

// Loader stores files through import_rows, wherever that runs.
type Loader struct {
	// Send calls import_rows with an idempotency key. It is called from several goroutines.
	Send     func(ctx context.Context, rows imports.Import, key string) (imports.Imported, error)
	Language i18n.Language
	// Progress, if set, hears how many rows have been checked, and then how many are stored.
	Progress func(storing bool, done, total int)
}

// batch is the rows of one call, and what its dry run, and later the call itself, said.
type batch struct {
	imports.Import
	entries []entry
	bytes   int
	result  imports.Imported
}

// Load checks every row, and stores them unless one is wrong or the target is a
// dry run. Each row names the record that it makes, by its code or its
// importKey, so a second run adds only what the first did not reach.
func (l Loader) Load(ctx context.Context, file *File, target imports.ImportTarget) (Report, error) {
	report := file.report(l.Language)
	if report.DryRun = target.DryRun; report.DryRun {
		for _, sample := range file.Rows(sampleRows) {
			report.Sample = append(report.Sample, codec.Encode(sample))
		}
	}
	if err := target.Check(); err != nil || len(report.Errors) > 0 {
		return report, err
	}
	batches := file.batches(target)
	if err := l.check(ctx, batches); err != nil {
		return report, err
	}
	if report.takeFindings(file, batches, l.Language); len(report.Errors) > 0 {
		return report, nil
	}
	if err := fit(batches); err != nil {
		return report, err
	}
	if !target.DryRun {
		if done, err := l.store(ctx, batches); err != nil {
			return report, interrupted(err, done, report.Rows)
		}
	}
	report.takeCounts(batches)
	return report, nil
}

func (f *File) batches(target imports.ImportTarget) []*batch {
	last := &batch{Import: imports.Import{ImportTarget: target}}
	batches := []*batch{last}
	// The first batch moves the document on from the version that the caller saw.
	target.Version = 0
	for _, e := range f.entries {
		encoded := e.encode()
		if len(last.Rows) == imports.MaxImportRows || last.bytes+len(encoded) > maxBatchBytes {
			last = &batch{Import: imports.Import{ImportTarget: target}}
			batches = append(batches, last)
		}
		last.Rows, last.entries, last.bytes = append(last.Rows, encoded), append(last.entries, e), last.bytes+len(encoded)+1
	}
	return batches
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
		total += len(b.Rows)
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
			if done += len(b.Rows); l.Progress != nil {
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

func (l Loader) check(ctx context.Context, batches []*batch) error {
	var found atomic.Int64
	_, err := l.each(batches, parallelChecks, false, func(b *batch) (err error) {
		rehearsal := b.Import
		rehearsal.DryRun = true
		if b.result, err = l.Send(ctx, rehearsal, rand.Text()); err == nil && found.Add(int64(len(b.result.Errors))) >= imports.MaxImportErrors {
			return errEnough
		}
		return err
	})
	if errors.Is(err, errEnough) {
		return nil
	}
	return err
}

// fit refuses positions whose batches each fit in the document, but not all together.
func fit(batches []*batch) error {
	room := batches[0].result.Room
	if room == nil || len(batches) == 1 {
		return nil
	}
	positions, bytes := 0, 0
	for _, b := range batches {
		positions += b.result.Created
		bytes += (b.bytes/len(b.Rows) + lineOverhead) * b.result.Created
	}
	if positions > room.Positions || bytes > room.Bytes {
		return fault.New(fault.TooLarge, msgNoRoom.With(positions, bytes>>10, room.Positions, room.Bytes>>10))
	}
	return nil
}

// store sends the batches that change something. While one commits, the next is planned.
func (l Loader) store(ctx context.Context, batches []*batch) (done int, err error) {
	parallel := 2
	if batches[0].As == imports.AsPositions {
		parallel = 1
	}
	return l.each(batches, parallel, true, func(b *batch) (err error) {
		if b.result.Unchanged == len(b.Rows) {
			return nil
		}
		// A new key, because the same rows may be due again: a price list that was changed back.
		if b.result, err = l.Send(ctx, b.Import, rand.Text()); err == nil && len(b.result.Errors) > 0 {
			// Someone has changed the firm's data since the check.
			wrong := b.result.Errors[0]
			return fault.New(fault.InvalidState, msgRowNowWrong.With(b.rowInFile(wrong.Row), wrong.Message))
		}
		return err
	})
}

// rowInFile turns the number of one of a batch's rows into the file's.
func (b *batch) rowInFile(number int) int {
	return b.entries[min(max(number, 1), len(b.entries))-1].row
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
