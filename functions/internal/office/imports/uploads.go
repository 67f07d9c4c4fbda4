package imports

import (
	"context"
	"slices"
	"strconv"
	"time"

	"github.com/aedifica/aedifica/functions/internal/access"
	"github.com/aedifica/aedifica/functions/internal/fault"
	"github.com/aedifica/aedifica/functions/internal/model"
	"github.com/aedifica/aedifica/functions/internal/store"
)

const (
	uploadLife = time.Hour
	// A piece fits in one row as base64, and a commit of them stays far below Firestore's limit.
	uploadPieceBytes      = 700_000
	uploadPiecesPerCommit = 4
)

// Upload is a file that waits between its preview and its import, which another instance may serve.
type Upload struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// uploadPiece is a stored part of an Upload.
type uploadPiece struct {
	Upload
	Of int `json:"of"`
}

func uploadKey(person *access.Person, id model.ID, piece int) store.Key {
	return person.Key(store.Uploads, id+model.ID("-"+strconv.Itoa(piece)))
}

// KeepUpload stores a file that is not empty for an hour.
func KeepUpload(ctx context.Context, person *access.Person, file Upload) (model.ID, error) {
	id, pieces := model.NewID(), slices.Collect(slices.Chunk(file.Data, uploadPieceBytes))
	for first := 0; first < len(pieces); first += uploadPiecesPerCommit {
		var rows []store.Row
		for i := first; i < min(first+uploadPiecesPerCommit, len(pieces)); i++ {
			row := store.Row{Key: uploadKey(person, id, i), ExpiresAt: person.Now().Add(uploadLife)}
			rows = append(rows, store.Holding(row, uploadPiece{Upload{file.Name, pieces[i]}, len(pieces)}))
		}
		if err := person.Stash(ctx, rows...); err != nil {
			return "", err
		}
	}
	return id, nil
}

// KeptUpload returns a kept file.
func KeptUpload(ctx context.Context, person *access.Person, id model.ID) (file Upload, err error) {
	gone := fault.New(fault.InvalidState, msgUploadGone)
	for i, of := 0, 1; i < of; i++ {
		key := uploadKey(person, id, i)
		if !store.ValidID(key.ID) {
			return file, gone
		}
		piece, row, err := store.Load[uploadPiece](ctx, person, key)
		if err != nil {
			return file, err
		}
		if !row.Exists() || row.Expired(person.Now()) {
			return file, gone
		}
		file, of = Upload{piece.Name, append(slices.Grow(file.Data, (piece.Of-i)*len(piece.Data)), piece.Data...)}, piece.Of
	}
	return file, nil
}
