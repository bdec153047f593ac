package mcp

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"chirograph/api"
)

const (
	// maxResultBytes is where agents' hosts cut a result, less a little for the message round it.
	maxResultBytes = 49_500
	howToGetAll    = `; set detail to "full" for the whole report`
)

// size is how many bytes an answer takes in a result, which holds the JSON once as it is and once as text.
func (a answer) size() int {
	return jsonSize(json.RawMessage(a.structured)) + jsonSize(string(a.structured)) + jsonSize(string(a.human))
}

func jsonSize(value any) int {
	encoded, _ := json.Marshal(value) // a report always marshals
	return len(encoded)
}

// askForLess changes a request whose result takes size bytes, and says whether that is worth another comparison.
func askForLess(request *api.DocumentsRequest, mayListFewer bool, report *api.Report, size int) bool {
	whole, differences := jsonSize(report), jsonSize(report.Differences)
	// The other lists may keep half of the room.
	room := whole * maxResultBytes / size
	room = max(room-(whole-differences), room/2) * 9 / 10
	switch {
	case request.Detail == "":
		request.Detail = api.DetailEdits
	case mayListFewer && len(report.Differences) > 1 && differences > room:
		request.MaxDifferences = max(len(report.Differences)*room/differences, 1)
	default:
		return false
	}
	return true
}

// cutToFit halves the longest lists and texts of a report until its rendering fits, and names them in a warning.
func cutToFit(report *api.Report, render func() (answer, error)) (answer, error) {
	var cut []string
	for range 100 {
		if path := halveLargest(reflect.ValueOf(report), ""); !slices.Contains(cut, path) {
			cut = append(cut, path)
		}
		warnings := report.Warnings
		report.Warnings = append(slices.Clip(warnings), "to stay under 50 KB, these were cut short: "+strings.Join(cut, ", ")+howToGetAll)
		if a, err := render(); err != nil || a.size() <= maxResultBytes {
			return a, err
		}
		report.Warnings = warnings
	}
	return answer{}, api.Errorf(api.LimitExceeded, "The report cannot be brought under 50 KB%s.", howToGetAll)
}

// halveLargest halves the list or text that takes the most room in a value, and returns its path.
func halveLargest(value reflect.Value, path string) string {
	var largest reflect.Value
	var largestPath string
	most := -1
	consider := func(part reflect.Value, partPath string) {
		if size := jsonSize(part.Interface()); size > most {
			largest, largestPath, most = part, partPath, size
		}
	}
	switch value = reflect.Indirect(value); value.Kind() {
	case reflect.String:
		value.SetString(strings.ToValidUTF8(value.String()[:value.Len()/2], "") + "…")
		return path
	case reflect.Struct:
		for field, part := range value.Fields() {
			if name, _, _ := strings.Cut(field.Tag.Get("json"), ","); field.IsExported() && name != "-" {
				consider(part, strings.Trim(path+"."+name, "."))
			}
		}
	case reflect.Slice:
		for i := range value.Len() {
			consider(value.Index(i), fmt.Sprintf("%s[%d]", path, i))
		}
		if value.Len() > 1 && 3*most < jsonSize(value.Interface()) {
			value.SetLen(value.Len() / 2)
			return path
		}
	}
	if !largest.IsValid() {
		return ""
	}
	return halveLargest(largest, largestPath)
}
