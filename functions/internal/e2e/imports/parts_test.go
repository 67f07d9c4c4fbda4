package imports_test

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	kit "github.com/aedifica/aedifica/functions/internal/testkit"
)

var partFiles = flag.Int("part-files", 8, "how many random files of each kind are imported in parts")

func oneOf(random *rand.Rand, choices ...string) string { return choices[random.IntN(len(choices))] }

// randomFiles make a header and rows from few words, so that many rows are alike.
var randomFiles = map[string]func(*rand.Rand) []string{
	"catalog": func(random *rand.Rand) []string {
		rows := []string{"Código;Designação;Un.;Preço"}
		for _, chapter := range []string{"PVC", "Cobre", "Inox"} {
			rows = append(rows, ";"+chapter+";;")
			for range 1 + random.IntN(4) {
				rows = append(rows, fmt.Sprintf("%s;%s;%s;%d", oneOf(random, "", "", fmt.Sprint("C", len(rows))), oneOf(random, "Tubo 20", "Tubo 25", "Curva"), oneOf(random, "m", "un"), 1+random.IntN(5)))
			}
		}
		return rows
	},
	"contacts": func(random *rand.Rand) []string {
		rows := []string{"Nome;Email;Telefone;Localidade"}
		for i := range 8 {
			// Namesakes have phones to tell them apart, and colleagues share an e-mail.
			rows = append(rows, oneOf(random,
				fmt.Sprintf("Ana Exemplo;;91200000%d;Faro", i), fmt.Sprintf("Loja %d;geral@example.com;;", i), fmt.Sprintf("Rui %[1]d;rui%[1]d@example.com;210000000;", i),
				"Zeca Amostra;;;"+oneOf(random, "Braga", "Beja"), "Eva Teste;eva@example.com;"+oneOf(random, ";Porto", "930000003;")))
		}
		return rows
	},
	"time_entries": func(random *rand.Rand) []string {
		rows := []string{"Nome;Data;Horas;Início;Fim;Nota"}
		for i := range 8 {
			times := oneOf(random, "1;;", "2;;", fmt.Sprintf(";%d:00;%d:00", 8+i, 9+i))
			rows = append(rows, fmt.Sprintf("Olga Owner;2026-03-0%d;%s;%s", 2+random.IntN(2), times, oneOf(random, "", "Reboco", "Pintura")))
		}
		return rows
	},
	"positions": func(random *rand.Rand) []string {
		rows, style := []string{"Art.;Designação;Un.;Qtd.;Preço"}, random.IntN(3)
		for chapter := 1; chapter <= 3; chapter++ {
			rows = append(rows, fmt.Sprintf("%s;CAPÍTULO %d;;;", []string{fmt.Sprint(chapter), "", ""}[style], chapter))
			for n := range 1 + random.IntN(3) {
				// Numbers are nested, or start again in each chapter, or are missing.
				ref := []string{fmt.Sprintf("%d.%d", chapter, n+1), fmt.Sprint(n + 1), ""}[style]
				rows = append(rows, fmt.Sprintf("%s;%s;m2;%d;5", ref, oneOf(random, "Reboco", "Pintura", "Tijolo"), 1+random.IntN(3)))
				if random.IntN(3) == 0 {
					// A lettered part goes where its article goes.
					rows[len(rows)-1] += fmt.Sprintf("\na);%s;m;%d;2", oneOf(random, "Remates", "Juntas"), 1+random.IntN(3))
				}
			}
		}
		return rows
	},
}

// A part may be refused, since it can lack what tells its rows apart. The whole never is.
func TestPartsOfAFileAndThenTheWholeGiveWhatTheWholeGives(t *testing.T) {
	t.Parallel()
	for kind, generate := range randomFiles {
		t.Run(kind, func(t *testing.T) {
			t.Parallel()
			w := kit.OnSQLite(t)
			for seed := range uint64(*partFiles) {
				random := rand.New(rand.NewPCG(seed, 17))
				rows := generate(random)
				var parts []string
				for range 1 + random.IntN(3) {
					part := slices.DeleteFunc(slices.Clone(rows[1:]), func(string) bool { return random.IntN(2) == 0 })
					// Nested numbers say where a line belongs, so they need no order and no headings either.
					if kind == "contacts" || kind == "time_entries" || strings.HasPrefix(rows[2], "1.1;") {
						random.Shuffle(len(part), func(i, j int) { part[i], part[j] = part[j], part[i] })
					} else {
						part = withChapters(rows[1:], part)
					}
					if len(part) > 0 && random.IntN(4) > 0 {
						// The first article's row is left behind, so that its lettered part comes without it.
						if _, lettered, found := strings.Cut(part[0], "\n"); found {
							part[0] = lettered
						}
					}
					parts = append(parts, slices.Repeat([]string{rows[0] + "\n" + strings.Join(part, "\n")}, 1+random.IntN(2))...)
				}
				whole := strings.Join(rows, "\n")
				kit.Equal(t, fmt.Sprintf("seed %d:\n%s\n\n%s\n", seed, strings.Join(parts, "\n\n"), whole), after(t, w, kind, parts, whole), after(t, w, kind, nil, whole))
			}
		})
	}
}

// withChapters gives a part the headings of its rows: under another heading, a row says something else.
func withChapters(rows, part []string) (headed []string) {
	heading := ""
	for _, row := range rows {
		isNext := len(part) > 0 && part[0] == row
		if isNext {
			part = part[1:]
		}
		if strings.HasSuffix(row, ";;") {
			heading = row
		} else if isNext {
			headed, heading = append(headed, heading, row), ""
		}
	}
	return headed
}

// after returns a new firm's records once it has imported the parts and then the whole, twice.
func after(t *testing.T, w *kit.World, kind string, parts []string, whole string) []string {
	o, file := officeIn(t, w), sent{as: kind}
	if kind == "positions" {
		file.document = o.draft()
	}
	for _, file.content = range parts {
		o.door(file)
	}
	file.content = whole
	if got := o.door(file); got.counts == refused {
		return []string{got.said}
	}
	if again := o.door(file); !strings.HasPrefix(again.counts, "0 0 ") {
		t.Errorf("the whole again gave %v:\n%s", again, whole)
	}
	o.Sound()
	switch kind {
	case "catalog":
		return o.all(items, "code name unit category unitPrice")
	case "contacts":
		return o.all(people, "name email phone address.city")
	case "time_entries":
		return o.all(entries, "date minutes start note")
	}
	return o.linesOf(file.document, "kind level ref title quantity net")
}
