package model

import "time"

// Standing is what a request needs to know of the record that it is about, whatever its kind.
type Standing struct {
	Version  int    `json:"version"`
	Status   string `json:"status"`
	Archived bool   `json:"archived"`
}

func is[S ~string](now Standing, status S) bool { return now.Status == string(status) }

// Remains reports whether a person has yet to take the step on a record, and still can.
func (a Action) Remains(now Standing) bool {
	switch {
	case now.Archived:
		return false
	case a == ActionApproveTime:
		return is(now, TimeRecorded)
	case a == ActionSend:
		return is(now, Draft) || is(now, Finalized) || is(now, ExtraProposed)
	default:
		return is(now, Draft)
	}
}

// answer returns what a person has said to the action by bringing its record to a status, or "" if nothing.
func (a Action) answer(now Standing) RequestStatus {
	switch {
	case a == ActionFinalize && is(now, Finalized), a == ActionSend && is(now, Sent), a == ActionApproveTime && is(now, TimeApproved):
		return RequestConfirmed
	case a == ActionApproveTime && is(now, TimeRejected):
		return RequestRejected
	default:
		return ""
	}
}

// Decided reports whether a person has answered the request.
func (r *Request) Decided() bool { return r.Status == RequestConfirmed || r.Status == RequestRejected }

// Open reports whether the request waits for a person: for their answer, or for the step that they agreed to.
func (r *Request) Open() bool { return r.Status == RequestPending || r.AwaitsStep }

// Follow brings an open request up to date with a new version of its record, which by made at an instant.
func (r *Request) Follow(before, now Standing, by Actor, at time.Time) {
	moved := now.Status != before.Status
	switch {
	case r.Decided():
		r.AwaitsStep = r.Action.Remains(now)
	case moved && r.Action.answer(now) != "":
		r.Status, r.DecidedBy, r.DecidedAt = r.Action.answer(now), by, at
	case r.Action == ActionSend && !now.Archived && (is(now, Finalized) || (!moved && !r.Action.Remains(now))):
		// Finalizing leads up to sending, and nothing afterwards changes what would be sent.
	default:
		r.Status = RequestStale
	}
}

// Note is what a person wrote to the assistant about a version of a draft.
type Note struct {
	Text    string    `json:"text"`
	By      string    `json:"by"`
	At      time.Time `json:"at"`
	Version int       `json:"version"`
}
