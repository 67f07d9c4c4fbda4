package likeness

import (
	"testing"

	"golang.org/x/text/unicode/norm"
)

type pair struct {
	a, b string
	want bool
}

func holds(t *testing.T, rule func(a, b string) bool, pairs []pair) {
	t.Helper()
	for _, p := range pairs {
		if rule(p.a, p.b) != p.want || rule(p.b, p.a) != p.want {
			t.Errorf("%q and %q: want %v both ways", p.a, p.b, p.want)
		}
	}
}

func TestKeysKeepWhatTellsSizesApart(t *testing.T) {
	holds(t, func(a, b string) bool { return Key(a) == Key(b) }, []pair{
		{"Tubo 20mm", "TUBO  20 mm.", true}, {"Betão m²", "betao m2", true}, {"Joelho 1/2", "Joelho 1,2", false}, {"Cabo 2,5", "Cabo 25", false},
	})
}

func TestThings(t *testing.T) {
	const long = "Fornecimento e assentamento de alvenaria de tijolo cerâmico furado incluindo argamassa, vergas, cortes, remates e todos os trabalhos "
	holds(t, SameThing, []pair{
		{"Cimento", "Cimento cinzento 25 kg", true}, {"Cim. cinza 25kg", "Cimento cinzento 25 kg", true}, {"Tecto falso", "Tecto falsos", true},
		{"Argamasa fina", "Argamassa fina", true}, {long + "necessários", long + "complementares", true},
		{"Cimento", "Tinta", false}, {"Tubo PVC 20", "Tubo cobre 20", false}, {"Cimento 25 kg", "Cimento 40 kg", false}, {"Cimento", "", false},
		{long + "de 11 cm", long + "de 15 cm", false}, {"Porta interior", "Porta exterior", false},
	})
	holds(t, SameGoods, []pair{{"Tinta", "Tinta branca", true}, {"PVC, tubo", "Tubo PVC 20", true}, {"Tinta", "Rolo para tinta", false}, {"Tinta", "?", false}})
	holds(t, Related, []pair{{"Cimento Secil", "Cimento Portland", true}, {"Cimento 25 kg", "Tinta 25 kg", false}, {"Obras Lda", "Tintas Lda", false}})
}

func TestParties(t *testing.T) {
	holds(t, SameParty, []pair{
		{"Sr. António", "António Exemplo", true}, {"Ana M. Exemplo", "Exemplo, Ana Maria", true}, {"Obras Modelo, Lda.", "OBRAS MODELO", true},
		{"Ana Exemplo", "Rui Exemplo", false}, {"Paulo Exemplo", "Paula Exemplo", false}, {"Exemplo Lda", "Rui Exemplo", false}, {"Loja 1", "Loja 12", false},
	})
	holds(t, func(a, b string) bool { return Party(a) == Party(b) }, []pair{{"Tintas Modelo, S.A.", "Tintas Modelo", true}, {"Ana Sá", "Ana", false}})
}

func TestAKeyIsTheSameHoweverItsLettersAreComposed(t *testing.T) {
	for r := range rune(0x2200) {
		name := "a" + string(r) + "ç b"
		if composed, parted := Key(name), Key(norm.NFKD.String(name)); composed != parted {
			t.Errorf("%U: %q, and decomposed %q", r, composed, parted)
		}
	}
}

func TestSameWork(t *testing.T) {
	holds(t, SameWork, []pair{
		{"Tijolo", "Tijolo furado", true},
		{"Alv. de tijolo 11", "Alvenaria em tijolo 11 cm", true},
		{"Pintura de paredes interiores com tinta plástica", "Pintura de paredes interiores com tinta plástica branca mate", true},
		{"Reboco", "Reboco armado com rede e isolamento ETICS", false},
		{"Porta de madeira", "Porta de madeira corta-fogo", false},
		{"Reboco", "Pintura", false},
	})
}
