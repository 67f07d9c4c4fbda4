package backup

import (
	"context"
	"errors"
	"fmt"

	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

// maxBatchRows keeps a commit of small rows short.
const maxBatchRows = 500

// maxBatchData leaves room for one more row in the 4 MiB that the emulator takes in a message.
const maxBatchData = 2 << 20

var errOvertaken = errors.New("another restore of this firm has started or finished meanwhile, so this one stopped")

// site is the place of a firm that is being restored. Every commit depends on
// its lease, which a later restore takes over, so two can never mix their rows.
type site struct {
	db    store.Store
	org   model.ID
	lease store.Row

	batch  []store.Write
	weight store.Weight
	data   int
}

// occupy takes the lease, if the place is empty or holds only an unfinished restore.
func occupy(ctx context.Context, db store.Store, org model.ID) (*site, error) {
	s := &site{db: db, org: org}
	leaseKey := store.Key{Collection: store.Installation, ID: "restoring-" + string(org)}
	rows, err := db.Get(ctx, store.OrgKey(org), leaseKey)
	if err != nil {
		return nil, err
	}
	if rows[0].Exists() {
		return nil, fmt.Errorf("the organization %s is already in this store, and a restore never overwrites a firm: restore into another store", org)
	}
	if !rows[1].Exists() {
		if err := s.eachRow(ctx, refuseRemains); err != nil {
			return nil, err
		}
	}
	token := model.NewID()
	err = db.Commit(ctx, store.Guard(rows[0]), store.Swap(store.Holding(rows[1], token)))
	if errors.Is(err, store.ErrConflict) {
		return nil, errOvertaken
	}
	if err != nil {
		return nil, err
	}
	var holder model.ID
	if holder, s.lease, err = store.Load[model.ID](ctx, db, leaseKey); err == nil && holder != token {
		err = errOvertaken
	}
	return s, err
}

// refuseRemains protects what is left of a firm whose own row was deleted by hand.
func refuseRemains(row store.Row) error {
	return fmt.Errorf("this store still has rows in organizations/%s/%s, and a restore never overwrites a firm: delete that organization with all its collections first",
		row.Key.Org, row.Key.Collection)
}

func (s *site) eachRow(ctx context.Context, use func(store.Row) error) error {
	for _, collection := range store.Declarations {
		// A key that is still in use somewhere goes on counting after its firm is gone.
		if collection.TopLevel || collection.Name == store.RateLimits {
			continue
		}
		for row, err := range rowsOf(ctx, s.db, s.org, collection.Name) {
			if err == nil {
				err = use(row)
			}
			if err != nil {
				return err
			}
		}
	}
	return nil
}

// clear removes what an unfinished restore left, perhaps from another backup.
func (s *site) clear(ctx context.Context) error {
	err := s.eachRow(ctx, func(row store.Row) error {
		// The row is kept in the write, since its index entries weigh on the commit.
		return s.add(ctx, store.Write{Action: store.ActionDelete, Row: row})
	})
	if err != nil {
		return err
	}
	return s.flush(ctx)
}

func (s *site) add(ctx context.Context, write store.Write) error {
	s.batch = append(s.batch, write)
	s.weight, s.data = s.weight+store.Weigh(write), s.data+len(write.Row.Data)
	if s.weight.FitsBatch() && len(s.batch) < maxBatchRows && s.data < maxBatchData {
		return nil
	}
	return s.flush(ctx)
}

func (s *site) flush(ctx context.Context) error {
	if len(s.batch) == 0 {
		return nil
	}
	err := s.db.Commit(ctx, append(s.batch, store.Guard(s.lease))...)
	s.batch, s.weight, s.data = nil, 0, 0
	return err
}

// open commits the rows that make the firm reachable, and gives up the lease.
func (s *site) open(ctx context.Context, last []store.Write) error {
	if err := s.flush(ctx); err != nil {
		return err
	}
	return s.db.Commit(ctx, append(last, store.Take(s.lease))...)
}
