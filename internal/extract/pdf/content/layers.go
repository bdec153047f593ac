package content

import "chirograph/internal/extract/pdf/object"

// layers says which optional content is shown when the file is opened.
type layers struct {
	state, known map[int]bool
	base         bool
	// unsure is set on meeting a group that some viewers, or printers, switch by themselves.
	unsure *bool
}

func readLayers(catalog object.Value) layers {
	defaults := catalog.Key("OCProperties").Key("D")
	l := layers{state: map[int]bool{}, known: map[int]bool{}, base: defaults.Key("BaseState").Name() != "OFF"}
	for group := range catalog.Key("OCProperties").Key("OCGs").Each() {
		l.known[group.ID()] = true
	}
	for group := range defaults.Key("ON").Each() {
		l.state[group.ID()] = true
	}
	for group := range defaults.Key("OFF").Each() {
		l.state[group.ID()] = false
	}
	return l
}

var switchedLayer = &doubt{reason: "something is in a layer that shows in some viewers or in print, but not in all"}

// apply puts content in a layer, which may be null.
func (l layers) apply(m marked, layer object.Value) marked {
	if layer.IsNull() || m.off {
		return m
	}
	l.unsure = new(bool)
	if shown := l.shows(layer); *l.unsure {
		m.disputed = switchedLayer
	} else {
		m.off = !shown
	}
	return m
}

// shows takes a group or a membership dictionary.
func (l layers) shows(v object.Value) bool {
	if v.Key("Type").Name() != "OCMD" {
		return l.isOn(v)
	}
	if expression := v.Key("VE"); expression.IsArray() {
		budget := 1000
		return l.evaluate(expression, &budget)
	}
	on, off := 0, 0
	for group := range v.Key("OCGs").Each() {
		if l.isOn(group) {
			on++
		} else {
			off++
		}
	}
	switch v.Key("P").Name() {
	case "AllOn":
		return off == 0
	case "AllOff":
		return on == 0
	case "AnyOff":
		return off > 0 || on == 0
	}
	return on > 0 || off == 0
}

func (l layers) isOn(group object.Value) bool {
	on, listed := l.state[group.ID()]
	on = on || !listed && l.base
	usage, opposite := group.Key("Usage"), map[bool]string{true: "OFF", false: "ON"}[on]
	switched := usage.Key("View").Key("ViewState").Name() == opposite || usage.Key("Print").Key("PrintState").Name() == opposite
	// Viewers differ over a group that the catalogue does not list, or that is meant for designers alone.
	ignored := !on && (!l.known[group.ID()] || group.Key("Intent").Name() == "Design")
	*l.unsure = *l.unsure || switched || ignored || !usage.Key("Zoom").IsNull() || !usage.Key("Language").IsNull() || !usage.Key("User").IsNull()
	return on
}

func (l layers) evaluate(expression object.Value, budget *int) bool {
	if *budget--; !expression.IsArray() || *budget < 0 {
		return l.isOn(expression)
	}
	all, some := true, false
	for i := 1; i < expression.Len() && *budget > 0; i++ {
		on := l.evaluate(expression.Index(i), budget)
		all, some = all && on, some || on
	}
	switch expression.Index(0).Name() {
	case "Not":
		return !some
	case "And":
		return all
	}
	return some
}
