package schema_test

import (
	"strings"
	"testing"
	"time"

	"github.com/aedifica/aedifica/functions/internal/codec"
	"github.com/aedifica/aedifica/functions/internal/money"
	"github.com/aedifica/aedifica/functions/internal/schema"
	"github.com/aedifica/aedifica/functions/internal/testkit/assert"
)

type colour string

func (colour) Values() []string { return []string{"red", "green"} }

type part struct {
	Name     string        `json:"name,omitzero" is:"required,max=5" doc:"Short"`
	Share    money.Decimal `json:"share,omitzero" is:"min=0.01,max=99.5"`
	Count    int           `json:"count,omitzero" is:"min=1"`
	Colour   colour        `json:"colour,omitzero"`
	Done     bool          `json:"done,omitzero"`
	At       time.Time     `json:"at,omitzero"`
	Parts    []part        `json:"parts,omitzero" is:"max=2"`
	Version  int           `json:"version,omitzero" is:"server"`
	Internal string        `json:"internal,omitzero" is:"stored"`
}

func read(input string) (value, problem string) {
	got, err := schema.Read[part]([]byte(input))
	if err != nil {
		return "", err.Error()
	}
	return string(codec.Encode(got)), ""
}

func TestValuesAreReadAsClientsSendThem(t *testing.T) {
	for input, want := range map[string]string{
		`{"name":"a","share":"0,01"}`:                       `{"name":"a","share":"0.01"}`,
		`{"name":"a","share":99.5}`:                         `{"name":"a","share":"99.5"}`,
		`{"name":"a","count":"3","done":"true"}`:            `{"name":"a","count":3,"done":true}`,
		`{"name":"a","colour":null,"share":""}`:             `{"name":"a"}`,
		`{"name":"a","at":"2027-01-04T09:30:00Z"}`:          `{"name":"a","at":"2027-01-04T09:30:00Z"}`,
		`{"name":"a","parts":"[{\"name\":\"b\"}]"}`:         `{"name":"a","parts":[{"name":"b"}]}`,
		`{"name":"ããããã","parts":[{"name":"b","count":1}]}`: `{"name":"ããããã","parts":[{"name":"b","count":1}]}`,
	} {
		got, problem := read(input)
		assert.Equal(t, input, got+problem, want)
	}
}

func TestEveryWrongFieldIsNamed(t *testing.T) {
	deep := strings.Repeat(`{"name":"a","parts":[`, 2000) + strings.Repeat(`]}`, 2000)
	for input, want := range map[string][]string{
		`{}`:                               {"name", "required"},
		`{"name":"a","share":"0.001"}`:     {"share", "from 0.01 to 99.5"},
		`{"name":"a","share":"99.51"}`:     {"share", "from 0.01 to 99.5"},
		`{"name":"abcdef","count":-1}`:     {"Shorten it to 5", "count", "1 or more"},
		`{"name":"a","colour":"blue"}`:     {"red, green"},
		`{"name":"a","at":"tomorrow"}`:     {"at", "instant"},
		`{"name":"a","version":2}`:         {"version", "set by the server"},
		`{"name":"a","internal":"x"}`:      {"internal", "cannot be given"},
		`{"name":"a","parts":[{},{},{}]}`:  {"parts[1].name", "at most 2"},
		`{"name":"a","name":"b"}`:          {"given twice"},
		`{"name":"a"} {}`:                  {"JSON"},
		`{"name":"a","parts":[{"name":"b"`: {"broken"},
		deep:                               {"nested too deeply"},
	} {
		_, problem := read(input)
		assert.Contains(t, problem, want...)
	}
}

func TestAPatchKeepsClearsMergesAndReplaces(t *testing.T) {
	type whole struct {
		Main  part   `json:"main"`
		Parts []part `json:"parts"`
	}
	value := whole{part{Name: "a", Count: 2, Colour: "red"}, []part{{Name: "b", Count: 3}, {Name: "c"}}}
	assert.Must(schema.Read[schema.Patch[whole]]([]byte(`{"main":{"colour":null,"done":true},"parts":[{"name":"d"}]}`)))(t).Apply(&value)
	assert.Equal(t, "patched", string(codec.Encode(value)), `{"main":{"name":"a","count":2,"done":true},"parts":[{"name":"d"}]}`)
}

func TestAnOptionalTellsAbsentFromCleared(t *testing.T) {
	type holder struct {
		Inner struct {
			Names schema.Optional[[]string] `json:"names,omitzero"`
		} `json:"inner"`
	}
	for input, given := range map[string]bool{
		`{}`: false, `{"inner":{}}`: false, `{"inner":{"names":[]}}`: true, `{"inner":{"names":null}}`: true, `{"inner":null}`: true,
	} {
		assert.Equal(t, input, assert.Must(schema.Read[holder]([]byte(input)))(t).Inner.Names.Given, given)
	}
}

func TestASchemaShowsWhatEachSideMaySee(t *testing.T) {
	input, output := schema.InputSchema[part](), schema.OutputSchema[part]()
	assert.Equal(t, "required", input.Required, []string{"name"})
	assert.Equal(t, "a type inside itself", string(codec.Encode(input.Properties.Get("parts"))), `{"type":"array","items":{"type":"object"}}`)
	assert.Contains(t, string(codec.Encode(input)), `"description":"Short"`, `"enum":["red","green"]`, `"at":{"type":"string"}`)
	assert.Lacks(t, string(codec.Encode(input)), "version", "internal")
	assert.Contains(t, string(codec.Encode(output)), "version")
	assert.Lacks(t, string(codec.Encode(output)), "internal", "required")
}

func TestATagThatCannotBeHonouredIsABug(t *testing.T) {
	for name, describe := range map[string]func() *schema.Schema{
		"no number": schema.InputSchema[struct {
			N int `json:"n" is:"max=ten"`
		}],
		"half a character": schema.InputSchema[struct {
			S string `json:"s" is:"max=2.5"`
		}],
	} {
		func() {
			defer func() { assert.Equal(t, name+" panics", recover() != nil, true) }()
			describe()
		}()
	}
}
