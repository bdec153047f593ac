package bitmap

import (
	"encoding/binary"
	"hash/crc32"

	"chirograph/internal/extract/pdf/colour"
	"chirograph/internal/extract/pdf/object"
)

// asFile wraps the stream, still packed, as the image file that packs pixels that way, or returns nil.
func (m *samples) asFile(dict object.Value) []byte {
	data, filter, parameters := dict.Packed()
	predictor := parameters.Key("Predictor").Int()
	switch {
	// A JPEG file says by itself whether its inks are stored inverted.
	case filter == "DCTDecode" && (m.isPlain() || m.space == colour.DeviceCMYK) && len(m.key) == 0:
		return data
	case filter == "CCITTFaxDecode" && m.space == colour.DeviceGray && parameters.Key("K").Int() < 0 && !parameters.Key("EncodedByteAlign").Bool():
		const group4, whiteIsZero, blackIsZero = 4, 0, 1
		if parameters.Key("BlackIs1").Bool() == (m.decode[0] > m.decode[1]) {
			return m.tiff(data, group4, whiteIsZero)
		}
		return m.tiff(data, group4, blackIsZero)
	case filter != "FlateDecode" || !m.isPlain() || m.depth != 8 && (m.depth != 1 || m.space != colour.DeviceGray):
		return nil
	case predictor <= 1:
		const deflate = 8
		return m.tiff(data, deflate, 1+m.space.Components/3)
	case predictor >= 10 && m.isPredictedByPixel(parameters):
		return m.png(data)
	}
	return nil
}

func (m *samples) isPredictedByPixel(parameters object.Value) bool {
	depth := parameters.Key("BitsPerComponent")
	return parameters.Key("Columns").Int() == m.width && max(parameters.Key("Colors").Int(), 1) == m.space.Components &&
		(depth.Int() == m.depth || depth.IsNull() && m.depth == 8)
}

// tiff makes a file of one strip.
func (m *samples) tiff(data []byte, compression, photometric int) []byte {
	const short, long, fields = 3, 4, 9
	const depthsAt = 8 + 2 + 12*fields + 4
	depths := m.depth
	if m.space.Components == 3 {
		depths = depthsAt
	}
	order := binary.LittleEndian
	out := append(make([]byte, 0, depthsAt+6+len(data)), 'I', 'I', 42, 0, 8, 0, 0, 0, fields, 0)
	for _, f := range [fields]struct{ tag, kind, count, value int }{
		{256, long, 1, m.width}, {257, long, 1, m.height}, {258, short, m.space.Components, depths},
		{259, short, 1, compression}, {262, short, 1, photometric}, {273, long, 1, depthsAt + 6},
		{277, short, 1, m.space.Components}, {278, long, 1, m.height}, {279, long, 1, len(data)},
	} {
		out = order.AppendUint16(order.AppendUint16(out, uint16(f.tag)), uint16(f.kind))
		out = order.AppendUint32(order.AppendUint32(out, uint32(f.count)), uint32(f.value))
	}
	return append(append(out, 0, 0, 0, 0, 8, 0, 8, 0, 8, 0), data...)
}

func (m *samples) png(data []byte) []byte {
	order, out := binary.BigEndian, []byte("\x89PNG\r\n\x1a\n")
	chunk := func(name string, body []byte) {
		start := len(out) + 4
		out = append(append(order.AppendUint32(out, uint32(len(body))), name...), body...)
		out = order.AppendUint32(out, crc32.ChecksumIEEE(out[start:]))
	}
	size := order.AppendUint32(order.AppendUint32(nil, uint32(m.width)), uint32(m.height))
	chunk("IHDR", append(size, byte(m.depth), byte(m.space.Components-1), 0, 0, 0))
	chunk("IDAT", data)
	chunk("IEND", nil)
	return out
}
