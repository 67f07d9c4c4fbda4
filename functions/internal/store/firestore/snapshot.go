package firestore

import (
	"context"
	"errors"

	pb "cloud.google.com/go/firestore/apiv1/firestorepb"
	"google.golang.org/api/iterator"

	"github.com/aedifica/aedifica/functions/internal/store"
)

// Snapshot implements store.Store. Firestore serves an instant for an hour after it.
func (s *Store) Snapshot(ctx context.Context, read func(store.Reader) error) error {
	frozen := *s
	// The instant is the server's, since this machine's clock may be wrong. Any read returns it.
	request := &pb.BatchGetDocumentsRequest{Database: s.database, Documents: []string{s.name(store.Key{Collection: store.Installation, ID: "clock"})}}
	err := retry(ctx, isTransient, func(ctx context.Context) error {
		stream, err := s.client.BatchGetDocuments(ctx, request)
		if err != nil {
			return err
		}
		return drain(stream.Recv, func(answer *pb.BatchGetDocumentsResponse) { frozen.at = answer.GetReadTime() })
	})
	if err != nil {
		return failure(err)
	}
	return read(&frozen)
}

// Collections implements store.Store.
func (s *Store) Collections(ctx context.Context, org string) (names []store.Collection, err error) {
	err = retry(ctx, isTransient, func(ctx context.Context) error {
		names = nil
		for found := s.client.ListCollectionIds(ctx, &pb.ListCollectionIdsRequest{Parent: s.parent(org)}); ; {
			name, err := found.Next()
			if errors.Is(err, iterator.Done) {
				return nil
			}
			if err != nil {
				return err
			}
			names = append(names, store.Collection(name))
		}
	})
	return names, failure(err)
}
