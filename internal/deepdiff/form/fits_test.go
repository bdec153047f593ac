package form

import "testing"

// Each case has two old values, new ones that have their form, and near misses.
type fitCase struct {
	old, control string
	fit, misfit  []string
}

func checkFits(t *testing.T, fits func(old, control, changed []byte) bool, cases []fitCase) {
	t.Helper()
	for _, c := range cases {
		for want, values := range map[bool][]string{true: c.fit, false: c.misfit} {
			for _, changed := range values {
				if fits([]byte(c.old), []byte(c.control), []byte(changed)) != want {
					t.Errorf("after %q and %q, want %q to fit: %v", c.old, c.control, changed, want)
				}
			}
		}
	}
}

func TestNumberFits(t *testing.T) {
	checkFits(t, NumberFits, []fitCase{
		{"12", "31", []string{"7", "140"}, []string{"0", "-12", "12000", "0.012", "12.5"}},
		{"-12", "-31", []string{"-7"}, []string{"0", "12", "-12000"}},
		{"1", "3", []string{"0", "9"}, []string{"-1", "3000"}},
		{"1798000000123", "1798000000140", []string{"1798000004000"}, []string{"1798000000", "1798003600123", "0"}},
		{"1798000000.123", "1798000000.14", []string{"1798000001"}, []string{"1798000000123", "1797996400.1"}},
		{"93.9000000003", "93.8999999998", []string{"93.9"}, []string{"93.89", "9390", "0"}},
		{"50000.5000000001", "50000.5", []string{"50000.4999999"}, []string{"50000.51"}},
		{"0.8312", "0.8315", []string{"0.8301"}, []string{"0.5", "83.12"}},
		{"1e400", "2e400", nil, []string{"1", "3e400"}},
	})
}

func TestTextFits(t *testing.T) {
	const a, b, c = "0b0e6f3c-52c1-4d0e-9a53-7d6f3f1c2b11", "9c2d1e77-0f4a-4b8e-8c21-55aa01b3e9d0", "e41f9b02-7c3d-4a55-b6e8-0d9c8b7a6f54"
	checkFits(t, TextFits, []fitCase{
		{a, b, []string{c}, []string{"", "undefined", "00000000-0000-0000-0000-000000000000", "E41F9B02-7C3D-4A55-B6E8-0D9C8B7A6F54", "e41f9b027c3d4a55b6e80d9c8b7a6f54"}},
		{"01a2b3c4-0001-7d0e-9a53-7d6f3f1c2b11", "01a2b3c4-0001-7b8e-8c21-55aa01b3e9d0", []string{"01a2b3c5-0002-7a55-b6e8-0d9c8b7a6f54"}, []string{c}},
		{"/orders/7/tx/" + a, "/orders/7/tx/" + b, []string{"/orders/7/tx/" + c}, []string{"/orders/8/tx/" + c, "/orders/7/tx/"}},
		{"21374091d36d8526", "747d51662906d973", []string{"23bbe3c20ea9f908"}, []string{"23bbe3c2", "23BBE3C20EA9F908"}},
		{"req_4dabb481", "req_9f8558a6", []string{"req_00986e86"}, []string{"986e86cb", "req_", "req_98", "req_undefine"}},
		{"q83vEjRWeJCrze8SNFZ4kA==", "3q2+7wABAgMEBQYHCAkKCw==", []string{"/+7dzLuqmYh3ZlVEMyIRAA=="}, []string{"/+7dzLuqmYh3ZlVEMyIRAA", "/+7d=="}},
		{
			"2026-12-31T23:59:58.120Z", "2026-12-31T23:59:58.150Z", []string{"2026-12-31T23:59:59.001Z", "2027-01-01T00:00:00.500Z"},
			[]string{"2026-12-31T23:59:58Z", "2026-12-31T23:59:58.120+00:00", "2026-12-31T18:59:58.120Z", "2026-12-30T23:59:58.120Z", "2026-12-31 23:59", "1798761598120"},
		},
		{"2026-05-01T10:00:00.123456789Z", "2026-05-01T10:00:00.223456781Z", []string{"2026-05-01T10:00:01.3234567Z"}, []string{"2026-05-01T10:00:00.323Z"}},
		{"Fri, 01 May 2026 10:00:00 GMT", "Fri, 01 May 2026 10:00:01 GMT", []string{"Fri, 01 May 2026 10:00:03 GMT"}, []string{"Sat, 02 May 2026 10:00:00 GMT", "Fri, 01 May 2026 11:00:00 GMT"}},
		{"20260501T100000Z", "20260501T100001Z", []string{"20260501T100059Z"}, []string{"20260501T110000Z"}},
		{"93.9000000003", "93.9000000001", []string{"93.8999999998"}, []string{"0.00", "93.89", "93,9"}},
		{"804217", "113950", []string{"004217"}, []string{"42", "none"}},
		{"Order 7 took 12ms", "Order 7 took 31ms", []string{"Order 7 took 104ms"}, []string{"Order 8 took 12ms", "Order 7 took 0.012s", "Order 7 took 12000ms"}},
		{"10.0.0.7:5100", "10.0.1.9:6200", []string{"10.0.3.25:41000"}, []string{"10.0.3.25", "11.0.0.7:5100"}},
		{"Stay hungry", "Stay sharp", []string{"Less is more."}, []string{"", " "}},
	})
}
