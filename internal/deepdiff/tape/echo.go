package tape

import "bytes"

// In a request, each output mostly repeats the one before it. So the scanner tries each container
// against its model: the one at the same place in the root's previous child. Text that repeats a
// model is valid, and its nodes are the model's, moved along. Copying them is several times
// quicker than scanning.

// echoDepth bounds how often a byte is compared before a difference deep down is reached.
const echoDepth = 10

// models holds, for each depth, the nodes among which the next container's model is sought.
type models [echoDepth + 1]struct{ at, end uint32 }

// echo reads the container at i, which has depth others around it, if it repeats its model.
// It returns the offset after it, or i.
func (s *scanner) echo(i, depth int) int {
	if depth == 0 || depth >= echoDepth {
		return i
	}
	index, found := s.nextModel(depth)
	if depth == 1 {
		s.models[1].at, s.models[1].end = uint32(len(s.nodes)), uint32(len(s.nodes))+1
	}
	if !found {
		s.models[depth+1].end = 0
		return i
	}
	model := s.nodes[index]
	text := s.text[model.start:model.end]
	if !bytes.HasPrefix(s.text[i:], text) {
		s.models[depth+1].at, s.models[depth+1].end = index+1, index+1+model.inner
		return i
	}
	count := int(model.inner) + 1
	if !s.room(i, count) {
		return failed
	}
	start, shift := len(s.nodes), uint32(i)-model.start
	s.nodes = s.nodes[:start+count]
	copies := s.nodes[start:]
	for k, n := range s.nodes[index:][:len(copies)] {
		copies[k] = node{n.start + shift, n.end + shift, n.inner}
	}
	return i + len(text)
}

func (s *scanner) nextModel(depth int) (index uint32, found bool) {
	for m := &s.models[depth]; m.at < m.end; m.at++ {
		if n := s.nodes[m.at]; kinds[s.text[n.start]].Container() {
			index, m.at = m.at, m.at+1+n.inner
			return index, true
		}
	}
	return 0, false
}
