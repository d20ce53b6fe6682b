package entry

import "slices"

// Form is the headword or a variant, with those of its node's values that are its own.
type Form struct {
	Text           string   `json:"text"`
	Pronunciations []string `json:"pronunciations,omitempty"`
	POS            []string `json:"pos,omitempty"`
	Labels         []Label  `json:"labels,omitempty"`
}

// Lemma returns the headword with the node's values that are no variant's own.
func (n Node) Lemma() Form {
	lemma := Form{Text: n.Headword, Pronunciations: n.Pronunciations, POS: n.POS, Labels: n.Labels}
	var head Form
	for _, f := range n.Forms {
		if f.Text == n.Headword {
			head = f
			continue
		}
		lemma.Pronunciations = without(lemma.Pronunciations, f.Pronunciations, head.Pronunciations)
		lemma.POS = without(lemma.POS, f.POS, head.POS)
		lemma.Labels = without(lemma.Labels, f.Labels, head.Labels)
	}
	return lemma
}

// without takes each of some values out of a list once, but leaves one of each that is to be kept.
func without[T comparable](list, values, kept []T) []T {
	for _, value := range values {
		at := slices.Index(list, value)
		if at >= 0 && (!slices.Contains(kept, value) || slices.Contains(list[at+1:], value)) {
			list = slices.Concat(list[:at], list[at+1:])
		}
	}
	return list
}

// VariantForms returns each variant with the values that are its own, if it has any.
func (n Node) VariantForms() []Form {
	if n.Forms != nil {
		return slices.DeleteFunc(slices.Clone(n.Forms), func(f Form) bool { return f.Text == n.Headword })
	}
	var forms []Form
	for _, variant := range n.Variants {
		forms = append(forms, Form{Text: variant})
	}
	return forms
}
