package sheet

import (
	"strconv"
	"strings"

	"github.com/aedifica/aedifica/functions/internal/i18n"
)

// remark is a way in which the reader treated rows that the user should hear of. Its message takes the rows.
type remark struct {
	code    string
	message *i18n.Phrase
}

var (
	unpriced         = &remark{"missing_price", &msgUnpriced}
	filledQuantities = &remark{"empty_quantity", &msgFilledQuantities}
	rateOnly         = &remark{"rate_only", &msgRateOnly}
	roundedFormulas  = &remark{"rounded_formula", &msgRoundedFormulas}
	takenAsChapters  = &remark{"chapter_rows", &msgTakenAsChapters}
	takenAsHeadings  = &remark{"heading_rows", &msgTakenAsHeadings}
	takenAsText      = &remark{"text_rows", &msgTakenAsText}
	takenAsDeduction = &remark{"negative_price", &msgTakenAsDeduction}
	takenAsBreak     = &remark{"implied_break", &msgTakenAsBreak}
	dividedPrices    = &remark{"price_per_lot", &msgDividedPrices}
	keptTwins        = &remark{"same_name", &msgKeptTwins}
	keptTotalOnly    = &remark{"measurements_differ", &msgKeptTotalOnly}
	joinedRepeats    = &remark{"joined_rows", &msgJoinedRepeats}
	namedByAddress   = &remark{"missing_name", &msgNamedByAddress}
	notedEmails      = &remark{"not_an_email", &msgNotedEmails}
	discountedPrices = &remark{"discounted_price", &msgDiscountedPrices}
	madeNet          = &remark{"price_with_vat", &msgMadeNet}
	pricedByAmount   = &remark{"price_from_amount", &msgPricedByAmount}
	takenAsLumpSums  = &remark{"lump_sum", &msgTakenAsLumpSums}
	skippedTotals    = &remark{"total_rows", &msgSkippedTotals}
	skippedRepeats   = &remark{"repeated_rows", &msgSkippedRepeats}
	skippedIdle      = &remark{"idle_rows", &msgSkippedIdle}
	skippedPhones    = &remark{"lost_digits", &msgSkippedPhones}
	droppedClocks    = &remark{"overlapping_times", &msgDroppedClocks}
	skippedOthers    = &remark{"unread_rows", &msgSkippedOthers}
)

// rowList names the first of some rows, and counts the rest.
type rowList struct {
	first       []string
	count, last int
}

const rowsNamed = 10

func (l *rowList) add(row int, caption string) {
	if l.count > 0 && l.last == row {
		return
	}
	if l.count, l.last = l.count+1, row; l.count > rowsNamed {
		return
	}
	name := strconv.Itoa(row)
	if caption != "" {
		name += " (" + caption + ")"
	}
	l.first = append(l.first, name)
}

// In words the list.
func (l *rowList) In(language i18n.Language) string {
	switch names := strings.Join(l.first, ", "); {
	case l.count == 1:
		return msgRow.With(names).In(language)
	case l.count > rowsNamed:
		return msgRowsAndMore.With(names, l.count-rowsNamed).In(language)
	default:
		return msgRows.With(names).In(language)
	}
}

// remark notes something about the current row.
func (s *scan) remark(about *remark) { s.remarkAt(s.current.number, about, "") }

func (s *scan) remarkAt(row int, about *remark, caption string) {
	if s.remarks[about] == nil {
		s.remarks[about] = &rowList{}
	}
	s.remarks[about].add(row, caption)
}
