"""Runs the filter on a small checkout, whose core takes its names from one private header."""

import re
import tempfile
import textwrap
import unittest
from pathlib import Path

from headers import GPUS, TEMPLATES
from input_filter import MAIN_PAGE, filter_headers
from markup import markup

SAMPLE = "core/src/Topic/Sample.hpp"
CHECKOUT = {
    MAIN_PAGE: "| `<weft/Core.hpp>` | The core | [Kernels](kernels.md) |",
    "core/src/Core.hpp": "#include <vector>\n#include <weft/Topic/Sample.hpp>",
    "core/src/Base/Macros.hpp": "",
    **{f"core/src/{gpu}/{gpu}.hpp": "" for gpu in GPUS},
    **dict.fromkeys(TEMPLATES.values(), ""),
}


class Filtered:
    """The result for code in namespace weft. Its first line is line 2 of the header."""

    def __init__(self, code: str) -> None:
        sample = f"namespace weft {{{textwrap.dedent(code)}}}\n"
        with tempfile.TemporaryDirectory() as root:
            for path, text in {**CHECKOUT, SAMPLE: sample}.items():
                Path(root, path).parent.mkdir(parents=True, exist_ok=True)
                Path(root, path).write_text(text)
            self.files, self.warnings = filter_headers(Path(root))
        self.text = re.sub(" +", " ", self.files.get(SAMPLE, ""))

    def line(self, number: int) -> str:
        return self.text.split("\n")[number - 1]

    def lacking(self) -> list[str]:
        return [warning.split()[2].removeprefix("weft::") for warning in self.warnings]


class ContractTest(unittest.TestCase):
    def test_a_comment_covers_its_paragraph_and_no_more(self) -> None:
        result = Filtered("""
            // Both.
            template <class T>
              requires(sizeof(T) > 1) && Small<T>
            void first(T) {

              // Not a contract.
            }
            void second();

            void third();
        """)
        self.assertRegex(result.line(3), r"brief Both\..*template <class T> void first\(T\) ;")
        self.assertRegex(result.line(9), r"brief Both\..*void second\(\)")
        self.assertEqual(result.warnings, [f"{SAMPLE}:11: warning: weft::third has no contract"])

    def test_overloads_do_not_repeat_their_contract(self) -> None:
        result = Filtered("""
            // Both.
            void twice(int);
            void twice(long);
        """)
        self.assertIn("Both.", result.line(3))
        self.assertIn("As above.", result.line(4))

    def test_every_kind_of_name_needs_one(self) -> None:
        result = Filtered("""
            void function();
            using Alias = int;
            template <class T> concept Concept = true;
            inline constexpr int constant = 1;
            #define WEFT_MACRO(x) x
            // Its members need their own.
            struct Class {
              int field;
              bool operator<(Class) const { return true; }
            };
            // So do its enumerators.
            enum class Enum {
              described,  // Has one.
              bare,
            };
        """)
        members = ["Class::field", "Class::operator<", "Enum::bare"]
        self.assertEqual(
            result.lacking(), ["function", "Alias", "Concept", "constant", "WEFT_MACRO", *members]
        )

    def test_comments_for_tools_are_not_contracts(self) -> None:
        result = Filtered("""
            // clang-format off
            void first();  // NOLINT(some-check)
        """)
        self.assertEqual(result.lacking(), ["first"])

    def test_a_comment_covers_all_that_a_macro_declares(self) -> None:
        result = Filtered(r"""
            #define WEFT_IMPL_PAIR(name) \
              int name(int); /* Its own. */ int name##_too(int); namespace inner { int name(); }

            // Shared.
            WEFT_IMPL_PAIR(twice)
        """)
        self.assertEqual(result.warnings, [])
        self.assertRegex(
            result.line(6), r"Shared.*twice\(int.*Its own.*twice_too.*Shared.*twice\("
        )

    def test_markup_is_escaped_outside_code(self) -> None:
        self.assertEqual(
            markup("Takes `View<T>`,\nnot <T> or @x.\n\nMore."),
            r"\brief Takes `View<T>`, not \<T\> or \@x. \details More.",
        )
        self.assertNotIn("*/", markup("A */ in prose, and `*/` in code."))


class SelectionTest(unittest.TestCase):
    def test_private_names_are_left_out(self) -> None:
        result = Filtered("""
            #define WEFT_IMPL_SECRET 1
            namespace impl { struct Secret {}; }
            // Public.
            class Open {
              int secret_;
             public:
              void impl_secret();
              // Internal: for Weft.
              explicit Open(impl::Secret);
            };
        """)
        self.assertEqual(result.warnings, [])
        self.assertIn("class Open", result.text)
        self.assertNotIn("secret", result.text.lower())

    def test_internal_bases_and_targets_of_aliases_are_public(self) -> None:
        result = Filtered("""
            namespace impl {
            template <class T>
            struct Base {
              // Inherited.
              Base(T x) : x_{x}, y_(x) {}
              friend bool operator==(Base, Base) { return true; }
            };
            struct Target {
              void member();
            };
            }
            // Public.
            struct Derived : impl::Base<int> { using Base::Base; };
            using Alias = impl::Target;
        """)
        self.assertEqual(result.lacking(), ["impl::Base", "impl::Target", "impl::Target::member"])
        self.assertRegex(result.line(14), r"Inherited\. \*/ Derived\(T x\) ;.*friend bool")

    def test_a_name_is_shown_under_its_public_header(self) -> None:
        result = Filtered("""
            // Public.
            struct Open {};
        """)
        self.assertIn("<weft/Core.hpp>", result.line(3))
        self.assertIn("#include <weft/Core.hpp>", result.files["groups.dox"])
        self.assertNotIn("Sample.hpp", result.text + result.files["groups.dox"])

    def test_an_annotation_becomes_a_mark(self) -> None:
        result = Filtered("""
            // Adds.
            WEFT_INLINE_FUNCTION int (add)(int /*unused*/) { return 0; }
        """)
        self.assertRegex(result.line(3), r"Host and kernels.*\*/ int add\(int unused\) ;")


if __name__ == "__main__":
    unittest.main()
