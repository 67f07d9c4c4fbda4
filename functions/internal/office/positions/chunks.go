package positions

import (
	"context"
	"fmt"
	"hash/crc32"
	"slices"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/record"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// Lines are stored apart from their header, in immutable chunks named by their
// content, which versions share. A chunk ends at a line whose id says so, not at
// a count, so that adding or changing a line rewrites one chunk.
const (
	linesPerChunk = 128
	maxChunkBytes = 256 << 10
)

// Limits bound a record's lines.
type Limits struct{ Lines, Bytes int }

var (
	// Usual are the limits of what a caller writes.
	Usual = Limits{model.MaxPositions, model.MaxPositionsBytes}
	// Roomy leave room for all that the server adds to the largest quote in accepting and billing it.
	Roomy = Limits{4 * model.MaxPositions, 2 * model.MaxPositionsBytes}
)

// Price calculates a record's lines and writes the chunks that are new.
func Price(c *access.Change, owner model.ID, priced *model.Priced, terms model.Terms, limits Limits) error {
	if len(priced.Lines) > limits.Lines {
		return fault.Field(fault.TooLarge, Path, msgTooManyPositions.With(limits.Lines))
	}
	priced.Totals, priced.Kept.Facts = model.Calculate(priced.Lines, terms)
	if priced.Kept.Facts.OutOfRange {
		return fault.Invalid(Path, money.TooLarge())
	}
	var (
		chunks []string
		chunk  []byte
		size   int
	)
	for i, line := range priced.Lines {
		line.Number, line.Net = "", money.Amount{}
		chunk = append(append(chunk, ','), codec.Encode(&line)...)
		if i < len(priced.Lines)-1 && len(chunk) < maxChunkBytes && crc32.ChecksumIEEE([]byte(line.ID))%linesPerChunk != 0 {
			continue
		}
		if size += len(chunk); size > limits.Bytes {
			return fault.Field(fault.TooLarge, Path, msgPositionsTooLarge.With(limits.Bytes>>20))
		}
		chunk[0] = '['
		chunk = append(chunk, ']')
		name := string(owner) + "-" + codec.Hash(string(chunk))[:24]
		if !slices.Contains(priced.Kept.Chunks, name) {
			c.Write(store.Put(store.Row{Key: c.Key(store.PositionChunks, model.ID(name)), Data: chunk}))
		}
		chunks, chunk = append(chunks, name), nil
	}
	priced.Kept.Chunks, priced.PositionCount = chunks, len(priced.Lines)
	return nil
}

// Read returns the outlined lines that chunks hold.
func Read(ctx context.Context, tenant *access.Tenant, from store.Getter, chunks []string) ([]model.Line, error) {
	rows, err := from.Get(ctx, record.KeysOf(tenant, store.PositionChunks, chunks)...)
	if err != nil {
		return nil, err
	}
	parts := make([][]model.Line, len(rows))
	for i, row := range rows {
		if !row.Exists() {
			return nil, fmt.Errorf("office: chunk %s is missing", row.Key.ID)
		}
		if parts[i], err = store.Decode[[]model.Line](row); err != nil {
			return nil, err
		}
	}
	lines := slices.Concat(parts...)
	model.Outline(lines)
	return lines, nil
}

// Fill reads a record's lines, unless it holds them already.
func Fill(ctx context.Context, tenant *access.Tenant, from store.Getter, priced *model.Priced) (err error) {
	if len(priced.Lines) < priced.PositionCount {
		priced.Lines, err = Read(ctx, tenant, from, priced.Kept.Chunks)
	}
	return err
}
