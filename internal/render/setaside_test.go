package render

import (
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

func TestEverySetAsideRuleIsExplained(t *testing.T) {
	pages, _ := filepath.Glob("../../docs/*.md")
	heading, firstCell, name := regexp.MustCompile(`(?i)^[^\n]*set.aside`), regexp.MustCompile("(?m)^\\| (`[^|]+)\\|"), regexp.MustCompile(`\w+`)
	listed := map[string]bool{}
	for _, page := range pages {
		text, err := os.ReadFile(page)
		if err != nil {
			t.Fatal(err)
		}
		for section := range strings.SplitSeq(string(text), "\n#") {
			if !heading.MatchString(section) {
				continue
			}
			for _, cell := range firstCell.FindAllStringSubmatch(section, -1) {
				for _, rule := range name.FindAllString(cell[1], -1) {
					if listed[rule] = true; setAsideRules[rule].What == "" || setAsideRules[rule].Why == "" {
						t.Errorf("%s lists the rule %s; explain it in setAsideRules", filepath.Base(page), rule)
					}
				}
			}
		}
	}
	for rule := range setAsideRules {
		if !listed[rule] {
			t.Errorf("the manual does not list the rule %s; list it, or take it out of setAsideRules", rule)
		}
	}
}
