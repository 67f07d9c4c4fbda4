// Package firestore is the reference store, on Firestore's low-level client.
// It opens no transaction: each call is one round trip and holds no lock.
package firestore

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"time"

	api "cloud.google.com/go/firestore/apiv1"
	pb "cloud.google.com/go/firestore/apiv1/firestorepb"
	"google.golang.org/api/option"
	"google.golang.org/grpc"
	"google.golang.org/grpc/backoff"
	"google.golang.org/grpc/codes"
	"google.golang.org/grpc/credentials/insecure"
	"google.golang.org/grpc/keepalive"
	"google.golang.org/grpc/status"
	"google.golang.org/protobuf/types/known/timestamppb"

	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	countField = "n"
	// attemptTimeout leaves a call time to try again after an answer was lost.
	attemptTimeout = 8 * time.Second
	maxAttempts    = 5
	// windowBytes lets the largest document arrive without a pause.
	windowBytes = 4 << 20
)

// Store implements store.Store.
type Store struct {
	client   *api.Client
	database string
	// at is set in a snapshot, whose reads all see that instant.
	at *timestamppb.Timestamp
}

// Open connects lazily to a project's default database, or to the emulator at
// emulatorHost, where it looks for no credentials.
func Open(ctx context.Context, project, emulatorHost string) (*Store, error) {
	// gRPC's own backoff grows to two minutes, long after Firestore is back.
	reconnect := grpc.WithConnectParams(grpc.ConnectParams{
		Backoff:           backoff.Config{BaseDelay: 50 * time.Millisecond, Multiplier: 1.6, Jitter: 0.2, MaxDelay: time.Second},
		MinConnectTimeout: 5 * time.Second,
	})
	// With fixed windows gRPC stops measuring the connection, for which it sends a ping after most answers.
	stream, connection := grpc.WithStaticStreamWindowSize(windowBytes), grpc.WithStaticConnWindowSize(windowBytes)
	// A connection that a router has forgotten stays open and answers nothing. This
	// pings one that has been silent while a call waits, and replaces it if need be.
	probe := grpc.WithKeepaliveParams(keepalive.ClientParameters{Time: 10 * time.Second, Timeout: 5 * time.Second})
	options := []option.ClientOption{
		option.WithTelemetryDisabled(), option.WithGRPCDialOption(probe),
		option.WithGRPCDialOption(reconnect), option.WithGRPCDialOption(stream), option.WithGRPCDialOption(connection),
	}
	if emulatorHost != "" {
		conn, err := grpc.NewClient("passthrough:///"+emulatorHost, reconnect, probe, stream, connection, grpc.WithNoProxy(),
			grpc.WithTransportCredentials(insecure.NewCredentials()),
			grpc.WithPerRPCCredentials(emulatorAdmin{}),
			grpc.WithDefaultCallOptions(grpc.MaxCallRecvMsgSize(math.MaxInt32)))
		if err != nil {
			return nil, fmt.Errorf("connecting to the Firestore emulator: %w", err)
		}
		options = []option.ClientOption{option.WithGRPCConn(conn)}
	}
	client, err := api.NewClient(ctx, options...)
	if err != nil {
		return nil, fmt.Errorf("connecting to Firestore: %w", err)
	}
	// The client would resend a commit whose answer was lost; retry decides instead.
	*client.CallOptions = api.CallOptions{}
	return &Store{client: client, database: "projects/" + project + "/databases/(default)"}, nil
}

// emulatorAdmin is the token with which the emulator skips its rules.
type emulatorAdmin struct{}

func (emulatorAdmin) GetRequestMetadata(context.Context, ...string) (map[string]string, error) {
	return map[string]string{"authorization": "Bearer owner"}, nil
}

func (emulatorAdmin) RequireTransportSecurity() bool { return false }

// Close implements store.Store.
func (s *Store) Close() error { return s.client.Close() }

// Get implements store.Store.
func (s *Store) Get(ctx context.Context, keys ...store.Key) ([]store.Row, error) {
	request := &pb.BatchGetDocumentsRequest{Database: s.database, Mask: &pb.DocumentMask{FieldPaths: plainFields}}
	if s.at != nil {
		request.ConsistencySelector = &pb.BatchGetDocumentsRequest_ReadTime{ReadTime: s.at}
	}
	found := make(map[string]*pb.Document, len(keys))
	names := make([]string, len(keys))
	for i, key := range keys {
		if err := key.Check(); err != nil {
			return nil, err
		}
		names[i] = s.name(key)
		if _, asked := found[names[i]]; !asked {
			found[names[i]] = nil
			request.Documents = append(request.Documents, names[i])
		}
	}
	if len(keys) == 0 {
		return nil, nil
	}
	err := retry(ctx, isTransient, func(ctx context.Context) error {
		stream, err := s.client.BatchGetDocuments(ctx, request)
		if err != nil {
			return err
		}
		return drain(stream.Recv, func(answer *pb.BatchGetDocumentsResponse) {
			if document := answer.GetFound(); document != nil {
				found[document.GetName()] = document
			} else {
				found[answer.GetMissing()] = nil
			}
		})
	})
	if err != nil {
		return nil, failure(err)
	}
	rows := make([]store.Row, len(keys))
	for i, key := range keys {
		rows[i] = toRow(key, found[names[i]])
	}
	return rows, nil
}

// Query implements store.Store.
func (s *Store) Query(ctx context.Context, query store.Query) ([]store.Row, error) {
	if err := query.Check(); err != nil {
		return nil, err
	}
	request := &pb.RunQueryRequest{
		Parent:    s.parent(query.Org),
		QueryType: &pb.RunQueryRequest_StructuredQuery{StructuredQuery: toQuery(query)},
	}
	if s.at != nil {
		request.ConsistencySelector = &pb.RunQueryRequest_ReadTime{ReadTime: s.at}
	}
	var rows []store.Row
	err := retry(ctx, isTransient, func(ctx context.Context) error {
		rows = nil
		stream, err := s.client.RunQuery(ctx, request)
		if err != nil {
			return err
		}
		return drain(stream.Recv, func(answer *pb.RunQueryResponse) {
			if document := answer.GetDocument(); document != nil {
				rows = append(rows, toRow(store.Key{Org: query.Org, Collection: query.Collection, ID: idOf(document)}, document))
			}
		})
	})
	return rows, failure(err)
}

// Commit implements store.Store.
func (s *Store) Commit(ctx context.Context, writes ...store.Write) error {
	_, err := s.commit(ctx, wasAborted, writes)
	return err
}

// CountUp implements store.Store. A lost answer may count a call twice, never not at all.
func (s *Store) CountUp(ctx context.Context, key store.Key, expiresAt time.Time, unchanged ...store.Row) (int64, error) {
	write := store.Add(key, map[string]int64{countField: 1})
	write.Row.ExpiresAt = expiresAt
	answer, err := s.commit(ctx, isTransient, append([]store.Write{write}, store.Guards(unchanged...)...))
	if err != nil {
		return 0, err
	}
	return answer.GetWriteResults()[0].GetTransformResults()[0].GetIntegerValue(), nil
}

func (s *Store) commit(ctx context.Context, again func(error) bool, writes []store.Write) (answer *pb.CommitResponse, err error) {
	if err := store.CheckWrites(writes); err != nil {
		return nil, err
	}
	request := &pb.CommitRequest{Database: s.database, Writes: make([]*pb.Write, len(writes))}
	for i, write := range writes {
		request.Writes[i] = toWrite(s.name(write.Row.Key), write)
	}
	err = retry(ctx, again, func(ctx context.Context) (err error) {
		answer, err = s.client.Commit(ctx, request)
		return err
	})
	switch status.Code(err) {
	case codes.AlreadyExists, codes.FailedPrecondition, codes.NotFound:
		return nil, store.ErrConflict
	default:
		return answer, failure(err)
	}
}

func (s *Store) parent(org string) string {
	if org == "" {
		return s.database + "/documents"
	}
	return s.database + "/documents/" + string(store.Organizations) + "/" + org
}

func (s *Store) name(key store.Key) string {
	return s.parent(key.Org) + "/" + string(key.Collection) + "/" + key.ID
}

func drain[T any](receive func() (T, error), use func(T)) error {
	for {
		answer, err := receive()
		if errors.Is(err, io.EOF) {
			return nil
		}
		if err != nil {
			return err
		}
		use(answer)
	}
}

func retry(ctx context.Context, again func(error) bool, call func(context.Context) error) error {
	for attempt := 1; ; attempt++ {
		attemptCtx, cancel := context.WithTimeout(ctx, attemptTimeout)
		err := call(attemptCtx)
		cancel()
		if err == nil || !again(err) || attempt == maxAttempts {
			return err
		}
		select {
		case <-ctx.Done():
			return err
		case <-time.After(rand.N(25 * time.Millisecond << attempt)):
		}
	}
}

// wasAborted reports contention, after which nothing was written.
func wasAborted(err error) bool { return status.Code(err) == codes.Aborted }

func isTransient(err error) bool {
	switch status.Code(err) {
	case codes.Aborted, codes.Unavailable, codes.DeadlineExceeded, codes.Canceled, codes.ResourceExhausted, codes.Internal:
		return true
	default:
		return false
	}
}

func failure(err error) error {
	if isTransient(err) {
		return fault.Unreachable(err)
	}
	return err
}
