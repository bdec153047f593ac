package content

import (
	"slices"
	"strings"

	"chirograph/internal/extract/pdf/object"
	"chirograph/internal/extract/pdf/syntax"
)

// operands are the tokens before an operator.
type operands []syntax.Token

// number returns the nth operand from the end, counting from 1, so that stray ones before do no harm.
func (o operands) number(n int) float64 {
	if n > len(o) {
		return 0
	}
	return o[len(o)-n].Number
}

func (o operands) numbers() []float64 {
	numbers := make([]float64, len(o))
	for i := range o {
		numbers[i] = o[i].Number
	}
	return numbers
}

func (o operands) bytes(n int) []byte {
	if n > len(o) || o[len(o)-n].Kind != syntax.Name && o[len(o)-n].Kind != syntax.String {
		return nil
	}
	return o[len(o)-n].Bytes
}

func (o operands) matrix() matrix {
	return matrix{o.number(6), o.number(5), o.number(4), o.number(3), o.number(2), o.number(1)}
}

// entry returns the token after a name, in a dictionary that is given inline.
func (o operands) entry(key string) (syntax.Token, bool) {
	for i := 0; i+1 < len(o); i++ {
		if o[i].Kind == syntax.Name && string(o[i].Bytes) == key {
			return o[i+1], true
		}
	}
	return syntax.Token{}, false
}

func (in *Interpreter) run(source []byte) {
	lexer := syntax.Lexer{Data: source}
	args, start := make(operands, 0, 16), 0
	for len(args) < maxOperands {
		args = append(args, syntax.Token{})
		t := &args[len(args)-1]
		lexer.Scan(t)
		switch {
		case t.Kind == syntax.End:
			return
		case t.Kind != syntax.Keyword || len(t.Bytes) > 3 && (t.Is("true") || t.Is("false") || t.Is("null")):
			continue
		case string(t.Bytes) == "ID":
			in.inlineImage(&lexer, args, start)
		default:
			in.execute(t.Bytes, args[:len(args)-1])
		}
		if !in.spend(4 + len(args)) {
			return
		}
		args, start = args[:0], lexer.Pos
		lexer.Release()
	}
	in.exceed("gives one operator more than %d operands", maxOperands)
}

// operandCount lists the operators that are understood, with the least number of operands of each. For any other it is -1.
func operandCount(operator []byte) int {
	switch string(operator) {
	case "q", "Q", "BT", "ET", "T*", "h", "n", "f", "F", "f*", "S", "s", "B", "B*", "b", "b*", "W", "W*", "EMC", "BI", "BX", "EX":
		return 0
	case "Tj", "TJ", "'", "Tc", "Tw", "Tz", "TL", "Ts", "Tr", "g", "G", "cs", "CS", "sc", "SC", "scn", "SCN",
		"w", "J", "j", "M", "ri", "i", "gs", "Do", "sh", "BMC", "MP":
		return 1
	case "Td", "TD", "Tf", "m", "l", "BDC", "DP":
		return 2
	case "rg", "RG", `"`, "d":
		return 3
	case "k", "K", "re", "v", "y":
		return 4
	case "cm", "Tm", "c":
		return 6
	}
	return -1
}

func (in *Interpreter) execute(operator []byte, args operands) {
	if count := operandCount(operator); count < 0 || len(args) < count {
		// One viewer skips it, and another gives up on the rest of the page.
		if count >= 0 || in.lenient == 0 {
			in.scene.doubt(&doubt{"the page is drawn with an instruction that is not understood", string(operator)}, in.page.box())
		}
		return
	}
	switch string(operator) {
	case "q":
		if in.saved = append(in.saved, in.state); len(in.saved) > maxNesting {
			in.exceed("nests its drawing more than %d levels deep", maxNesting)
		}
	case "Q":
		if last := len(in.saved) - 1; last >= 0 {
			in.state, in.saved = in.saved[last], in.saved[:last]
		}
	case "cm":
		in.state.ctm = args.matrix().then(in.state.ctm)
	case "w":
		in.state.lineWidth = args.number(1)
	case "J":
		in.state.capped = args.number(1) != 0
	case "d":
		in.state.dashed = len(args) > 3
	case "BX":
		in.lenient++
	case "EX":
		in.lenient = max(in.lenient-1, 0)
	case "gs":
		in.setParameters(in.resources.find("ExtGState", args.bytes(1)))
	case "Do":
		in.drawObject(in.resources.find("XObject", args.bytes(1)))
	case "sh":
		in.shade(in.resources.find("Shading", args.bytes(1)))
	case "BMC", "BDC":
		in.beginMarked(args)
	case "EMC":
		in.endMarked()
	default:
		_ = in.textOperator(operator, args) || in.pathOperator(operator, args) || in.colourOperator(operator, args)
	}
}

// The settings of the graphics state that may be beyond what is modelled.
const (
	byBlend = iota
	byMask
	byTransfer
	byClipping
	byGroup
	byOther
	unknownSettings
)

// harmlessParameters change only the finish of what is painted.
var harmlessParameters = []string{
	"Type", "Name", "LJ", "ML", "RI", "OP", "op", "OPM", "BG", "BG2", "UCR", "UCR2", "HT", "HTO", "FL", "SM", "SA", "AIS", "TK", "UseBlackPtComp",
}

func share(v object.Value) float32 { return float32(min(max(v.Float(), 0), 1)) }

func (in *Interpreter) setParameters(dict object.Value) {
	s := &in.state
	for _, key := range dict.Keys() {
		v := dict.Key(key)
		unless := func(understood bool, what string) *doubt {
			if understood {
				return nil
			}
			return &doubt{what + " may hide or change some wording", v.Digest()}
		}
		switch in.spend(30); {
		case v.IsNull():
		case key == "ca":
			s.fill.alpha = share(v)
		case key == "CA":
			s.stroke.alpha = share(v)
		case key == "LW":
			s.lineWidth = v.Float()
		case key == "LC":
			s.capped = v.Int() != 0
		case key == "D":
			s.dashed = v.Index(0).Len() > 0
		case key == "Font":
			s.font, s.size = in.loadFont(v.Index(0)), v.Index(1).Float()
		case key == "BM":
			mode, understood := blends[v.Name()+v.Index(0).Name()]
			s.blend, s.unknown[byBlend] = mode, unless(understood, "a blend mode")
		case key == "SMask":
			s.unknown[byMask] = unless(v.Name() == "None", "a soft mask")
		case key == "TR" || key == "TR2":
			s.unknown[byTransfer] = unless(v.Name() == "Identity" || v.Name() == "Default", "a transfer function")
		case !slices.Contains(harmlessParameters, key) && !strings.ContainsAny(key, ":_"): // Those are a vendor's own.
			s.unknown[byOther] = unless(false, "a setting that is not understood")
		}
	}
}
