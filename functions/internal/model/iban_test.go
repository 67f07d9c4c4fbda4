package model_test

import (
	"testing"

	"github.com/aedifica/aedifica/functions/internal/model"
)

func TestAnIBANIsCheckedAndGrouped(t *testing.T) {
	const right = "PT50 0002 0123 1234 5678 9015 4"
	for typed, want := range map[string]string{
		right: right, "iban: pt50000201231234567890154": right, "0002.0123.12345678901.54": right,
		"GB82WEST12345698765432": "GB82 WEST 1234 5698 7654 32",
		"abc":                    "", "IBAN": "", "PT50 0002 0123 1234 5678 9015 5": "", "PT50 0002 0123 1234 5678 9105 4": "", "PT50 0002 0123 1234 5678 9015": "",
	} {
		firm := model.Letterhead{IBAN: typed}
		if err := firm.CheckIBAN(); (err != nil) != (want == "") || (err == nil && firm.IBAN != want) {
			t.Errorf("%q gave %q, %v", typed, firm.IBAN, err)
		}
	}
}
