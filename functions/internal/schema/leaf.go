package schema

import (
	"reflect"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"github.com/aedifica/aedifica/functions/internal/i18n"
	"github.com/aedifica/aedifica/functions/internal/money"
)

// readLeaf sets target from the text of a JSON string, number or boolean.
func readLeaf(text string, target reflect.Value, at place) i18n.Text {
	switch at.node.kind {
	case kindScalar:
		scalar := target.Addr().Interface().(Scalar)
		if problem := scalar.ReadInput(text); problem != nil {
			return problem
		}
		if n, ok := scalar.(number); ok {
			return at.checkRange(n)
		}
	case kindInteger:
		n, err := strconv.ParseInt(strings.TrimSuffix(strings.TrimSpace(text), ".0"), 10, 32)
		if err != nil {
			return at.node.expectation()
		}
		target.SetInt(n)
		return at.checkRange(money.Int(n))
	case kindInstant:
		instant, err := time.Parse(time.RFC3339, text)
		if err != nil {
			return at.node.expectation()
		}
		target.Set(reflect.ValueOf(instant))
	case kindBoolean:
		if text != "true" && text != "false" {
			return at.node.expectation()
		}
		target.SetBool(text == "true")
	default:
		target.SetString(text)
		return at.checkText(text)
	}
	return nil
}

func (at place) checkText(text string) i18n.Text {
	if at.node.values != nil && !slices.Contains(at.node.values, text) {
		return at.node.expectation()
	}
	if at.required && strings.TrimSpace(text) == "" {
		return msgRequired
	}
	if length := utf8.RuneCountInString(text); length > at.maxLength() {
		return msgTooLong.With(length, at.maxLength())
	}
	return nil
}

func (r rules) checkRange(n number) i18n.Text {
	if (!r.min.IsSet() || n.Cmp(r.min) >= 0) && (!r.max.IsSet() || n.Cmp(r.max) <= 0) {
		return nil
	}
	switch {
	case !r.max.IsSet():
		return msgAtLeast.With(r.min)
	case !r.min.IsSet():
		return msgAtMost.With(r.max)
	default:
		return msgBetween.With(r.min, r.max)
	}
}

// expectation says what a wrong value should have been.
func (n *node) expectation() i18n.Text {
	switch {
	case n.values != nil:
		return msgWantOneOf.With(strings.Join(n.values, ", "))
	case n.kind == kindInteger:
		return msgWantInteger
	case n.kind == kindBoolean:
		return msgWantBoolean
	case n.kind == kindInstant:
		return msgWantInstant
	case n.kind == kindList:
		return msgWantList
	case n.kind == kindText, n.kind == kindScalar:
		return msgWantString
	default:
		return msgWantObject
	}
}
