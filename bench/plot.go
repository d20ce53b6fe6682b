package bench

import (
	"fmt"
	"html"
	"math"
	"strings"

	"github.com/dictproc/dictproc/internal/output"
)

// The plot's measures, in pixels.
const (
	panelWidth, panelHeight = 340, 240
	plotLeft, plotTop       = 60, 70
	panelGap                = 80
)

var scopeColours = []string{"#1f6fb2", "#c8571b"}

type canvas struct{ strings.Builder }

func (c *canvas) add(format string, args ...any) { fmt.Fprintf(c, format+"\n", args...) }

func (c *canvas) text(x, y float64, anchor, words string) {
	c.add(`<text x="%.1f" y="%.1f" text-anchor="%s">%s</text>`, x, y, anchor, html.EscapeString(output.Visible(words)))
}

func (c *canvas) line(x1, y1, x2, y2 float64, colour, dashes string) {
	c.add(`<line x1="%.1f" y1="%.1f" x2="%.1f" y2="%.1f" stroke="%s" stroke-width="1.5" stroke-dasharray="%s"/>`, x1, y1, x2, y2, colour, dashes)
}

const solid, dashed, dotted = "none", "7 4", "2 3"

// plot draws time and speedup against pool size.
func (r *Report) plot() string {
	const width, height = 2*panelWidth + panelGap + plotLeft + 30, panelHeight + plotTop + 90
	c := &canvas{}
	c.add(`<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" width="%[1]d" height="%[2]d" font-family="sans-serif" font-size="12" fill="#222">`, width, height)
	c.add(`<rect width="100%%" height="100%%" fill="white"/><g font-size="15" font-weight="bold">`)
	c.text(plotLeft, 26, "start", fmt.Sprintf("%s: %s entries", r.Corpus, output.Number(r.Entries)))
	c.add(`</g>`)
	r.panel(c, plotLeft, "Median time in seconds", func(_ *Scope, s *Series) float64 { return s.Median() })
	r.panel(c, plotLeft+panelWidth+panelGap, "Speedup over sequential", (*Scope).Speedup)
	legend := [][3]string{
		{r.Scopes[0].Name, scopeColours[0], solid}, {r.Scopes[1].Name, scopeColours[1], solid},
		{"actors", "#555", solid}, {"pipeline", "#555", dotted}, {"sequential", "#555", dashed},
	}
	for i, item := range legend {
		x := float64(plotLeft + 140*i)
		c.line(x, height-24, x+30, height-24, item[1], item[2])
		c.text(x+36, height-20, "start", item[0])
	}
	c.add(`</svg>`)
	return c.String()
}

func (r *Report) panel(c *canvas, left float64, title string, value func(*Scope, *Series) float64) {
	highest := 0.0
	for _, scope := range r.Scopes {
		for _, s := range scope.Series {
			highest = max(highest, value(scope, s))
		}
	}
	step := math.Pow(10, math.Floor(math.Log10(highest/2)))
	if highest/step > 10 {
		step *= 5
	} else if highest/step > 6 {
		step *= 2
	}
	ticks := math.Ceil(1.03 * highest / step)
	y := func(v float64) float64 { return plotTop + panelHeight*(1-v/(ticks*step)) }
	for tick := range int(ticks) + 1 {
		v := float64(tick) * step
		c.line(left, y(v), left+panelWidth, y(v), "#e8e8e8", solid)
		c.text(left-8, y(v)+4, "end", fmt.Sprintf("%.3g", v))
	}
	c.text(left, plotTop-14, "start", title)
	c.text(left+panelWidth/2, plotTop+panelHeight+38, "middle", "actors in each pool")
	for n, scope := range r.Scopes {
		for i, dashes := range []string{dashed, dotted} {
			c.line(left, y(value(scope, scope.Series[i])), left+panelWidth, y(value(scope, scope.Series[i])), scopeColours[n], dashes)
		}
		actors := scope.Series[2:]
		x := func(i int) float64 { return left + panelWidth*(float64(i)+0.5)/float64(len(actors)) }
		for i, s := range actors {
			if i > 0 {
				c.line(x(i-1), y(value(scope, actors[i-1])), x(i), y(value(scope, s)), scopeColours[n], solid)
			}
			c.add(`<circle cx="%.1f" cy="%.1f" r="3.5" fill="%s"/>`, x(i), y(value(scope, s)), scopeColours[n])
			if n == 0 {
				c.text(x(i), plotTop+panelHeight+18, "middle", fmt.Sprint(s.Workers))
			}
		}
	}
}
