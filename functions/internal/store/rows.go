package store

import (
	"context"
	"errors"
	"fmt"
	"iter"
	"strconv"
	"sync/atomic"
	"time"

	"github.com/go-json-experiment/json"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/fault"
)

// Holding returns the row with value as its Data.
func Holding[T any](row Row, value T) Row {
	row.Data = codec.Encode(value)
	return row
}

// Decode reads a row's Data. A missing row gives the zero value.
func Decode[T any](row Row) (T, error) {
	var value T
	if !row.Exists() {
		return value, nil
	}
	if err := json.Unmarshal(row.Data, &value); err != nil {
		return value, Damaged(row.Key, err)
	}
	return value, nil
}

// ErrDamaged is behind every error of a row that cannot be read, or is missing though a record names it.
var ErrDamaged = errors.New("damaged")

// Damaged says that a row is, and why.
func Damaged(key Key, cause error) error {
	return fault.New(fault.Internal, msgUnreadableRow).Because(fmt.Errorf("%s/%s is %w: %w", key.Collection, key.ID, ErrDamaged, cause))
}

// Getter reads rows by key.
type Getter interface {
	// Get reads rows at one instant, in the order of keys. A missing row has only its Key.
	Get(ctx context.Context, keys ...Key) ([]Row, error)
}

// Querier runs queries.
type Querier interface {
	// Query returns rows by descending Order.
	Query(ctx context.Context, query Query) ([]Row, error)
}

// Load reads and decodes one row. A missing row gives the zero value.
func Load[T any](ctx context.Context, from Getter, key Key) (value T, row Row, err error) {
	rows, err := from.Get(ctx, key)
	if err != nil {
		return value, row, err
	}
	value, err = Decode[T](rows[0])
	return value, rows[0], err
}

// Walk yields every row of a query, reading query.Limit at a time.
func Walk(ctx context.Context, from Querier, query Query) iter.Seq2[Row, error] {
	return func(yield func(Row, error) bool) {
		for query := query; ; {
			rows, err := from.Query(ctx, query)
			if err != nil {
				yield(Row{}, err)
				return
			}
			for _, row := range rows {
				if !yield(row, nil) {
					return
				}
				query.Before = row.Order
			}
			if len(rows) < query.Limit {
				return
			}
		}
	}
}

// All decodes every row of a small collection.
func All[T any](ctx context.Context, from Querier, org string, collection Collection) ([]T, error) {
	var values []T
	for row, err := range Walk(ctx, from, Query{Org: org, Collection: collection, Limit: 200}) {
		if err != nil {
			return nil, err
		}
		value, err := Decode[T](row)
		if err != nil {
			return nil, err
		}
		values = append(values, value)
	}
	return values, nil
}

// Sequence gives out Orders by one clock. Two clocks must not share one, since each would set the other back.
type Sequence struct{ last atomic.Int64 }

// Next returns an Order that sorts by time, then by call. The id's start
// tells apart rows that two processes made in the same microsecond.
func (s *Sequence) Next(now time.Time, id string) string {
	micros := now.UnixMicro()
	for {
		last := s.last.Load()
		next := micros
		// A clock that is far behind is believed; one that has not ticked is not.
		if micros <= last && last-micros < time.Minute.Microseconds() {
			next = last + 1
		}
		if s.last.CompareAndSwap(last, next) {
			return fmt.Sprintf("%014x%.6s", next, id)
		}
	}
}

// OrderMicros returns the time in an Order that a Sequence made.
func OrderMicros(order string) int64 {
	micros, _ := strconv.ParseInt(order[:min(len(order), 14)], 16, 64)
	return micros
}
