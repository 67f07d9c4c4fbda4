package positions

import (
	"context"
	"crypto/sha256"
	"encoding/base64"
	"errors"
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
// content, which versions share. Where a chunk ends follows from the lines' ids,
// not from a count, so that adding or changing a line rewrites about one chunk.
const maxChunkBytes = 14 << 10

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
	stored, size := make([]storedLine, len(priced.Lines)), 0
	for i, line := range priced.Lines {
		line.Number, line.Net = "", money.Amount{}
		stored[i] = storedLine{codec.Encode(&line), crc32.ChecksumIEEE([]byte(line.ID))}
		if size += stored[i].size(); size > limits.Bytes {
			return fault.Field(fault.TooLarge, Path, msgPositionsTooLarge.With(limits.Bytes>>20))
		}
	}
	var names []string
	for _, run := range cut(stored) {
		chunk := encode(run)
		name := chunkName(owner, chunk)
		if !slices.Contains(priced.Kept.Chunks, name) {
			c.Write(store.Put(store.Row{Key: c.Key(store.PositionChunks, model.ID(name)), Data: chunk}))
		}
		names = append(names, name)
	}
	priced.Kept.Chunks, priced.PositionCount = names, len(priced.Lines)
	return nil
}

// storedLine is a line's JSON, and a rank that its id gives it.
type storedLine struct {
	json []byte
	rank uint32
}

func (l storedLine) size() int { return len(l.json) + len(",") }

// cut halves lines after the one of the lowest rank, until each part is small enough.
func cut(lines []storedLine) [][]storedLine {
	if len(lines) == 0 {
		return nil
	}
	size, lowest := 0, 0
	for i, line := range lines {
		if size += line.size(); line.rank < lines[lowest].rank && i < len(lines)-1 {
			lowest = i
		}
	}
	if size <= maxChunkBytes || len(lines) == 1 {
		return [][]storedLine{lines}
	}
	return append(cut(lines[:lowest+1]), cut(lines[lowest+1:])...)
}

func encode(lines []storedLine) (chunk []byte) {
	for _, line := range lines {
		chunk = append(append(chunk, ','), line.json...)
	}
	chunk[0] = '['
	return append(chunk, ']')
}

// chunkName is short, since each version of a header lists all its chunks.
func chunkName(owner model.ID, chunk []byte) string {
	sum := sha256.Sum256(chunk)
	return string(owner[max(0, len(owner)-6):]) + "-" + base64.RawURLEncoding.EncodeToString(sum[:12])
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
			return nil, store.Damaged(row.Key, errors.New("it is missing"))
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
