// Medit's text format: keywords, most followed by a count and that many rows of numbers. Line
// breaks carry no meaning.

#include <algorithm>
#include <cctype>
#include <optional>

#include "common/base/text.hpp"
#include "common/io/text_scanner.hpp"
#include "common/mesh/formats/readers.hpp"

namespace bemap::mesh {
namespace {

std::optional<Kind> kind_of_keyword(std::string_view keyword) {
    const auto* kind = std::ranges::find(all_kinds, keyword == "pentahedra" ? "prisms" : keyword,
                                         [](Kind each) { return shape_of(each).plural; });
    return kind == all_kinds.end() ? std::nullopt : std::optional(*kind);
}

/// Only sections known to hold no elements are skipped: any other might lose some.
bool holds_no_elements(std::string_view keyword) {
    constexpr std::array parts{
        "bezier",    "boundarylayers", "boundingbox", "byteflow",   "coarse",
        "colo",      "comments",       "corner",      "cracked",    "domain",
        "equivalen", "fault_",         "geom",        "gid",        "grain",
        "groups",    "hvertices",      "identifier",  "iterations", "metric",
        "normal",    "ordering",       "parallel",    "periodic",   "precision",
        "private",   "reference",      "required",    "ridge",      "solat",
        "support",   "tangent",        "time",        "version"};
    return std::ranges::any_of(
        parts, [&](const char* part) { return keyword.find(part) != std::string_view::npos; });
}

bool is_keyword(std::string_view word) {
    return std::isalpha(static_cast<unsigned char>(word.front())) != 0 && !to_number<double>(word);
}

void require_keyword(const TextScanner& scanner, std::string_view word) {
    if (!is_keyword(word)) {
        throw scanner.error("expected a keyword, found {}; is the count before it too low?",
                            excerpt(word));
    }
}

class MeditTextReader {
public:
    explicit MeditTextReader(const MappedFile& file) : scanner_(file.content(), file.path(), '#') {}

    MeshData read() {
        // Some writers leave out End. Where else than after elements, the file is cut off.
        bool may_end = false;
        const TextScanner start = scanner_;
        for (std::string_view word = scanner_.token(); lower_case(word) != "end";
             word = scanner_.token()) {
            if (word.empty() && may_end) {
                break;
            }
            if (word.empty()) {
                throw scanner_.error("expected End, found the end of the file; is it cut off?");
            }
            may_end = read_section(word);
        }
        if (!scanner_.at_end()) {
            throw scanner_.error("expected nothing after End, found {}", excerpt(scanner_.token()));
        }
        for (const auto& [kind, bytes_left] : postponed_) {
            TextScanner scanner = start;
            scanner.skip(start.remaining().size() - bytes_left);
            read_elements(scanner, kind);
            if (!scanner.at_end()) {
                require_keyword(scanner, scanner.token());
            }
        }
        return std::move(mesh_);
    }

private:
    /// True for a section of elements.
    bool read_section(std::string_view word) {
        const std::string keyword = lower_case(word);
        const std::optional<Kind> kind = kind_of_keyword(keyword);
        require_keyword(scanner_, word);
        if (keyword == "dimension") {
            dimension_ = scanner_.number<std::uint32_t>("the dimension");
        } else if (kind == Kind::vertex) {
            read_vertices();
        } else if (kind && (mesh_.positions.empty() || !postponed_.empty())) {
            postponed_.emplace_back(*kind, scanner_.remaining().size());
            skip_numbers();
        } else if (kind) {
            read_elements(scanner_, *kind);
        } else if (keyword == "comments" || keyword == "referencestrings") {
            skip_lines_of_text();
        } else if (holds_no_elements(keyword) || TextScanner(scanner_).token() == "0") {
            skip_numbers();
        } else {
            throw unhandled_elements(scanner_, fmt::format("sections named {}", excerpt(word)));
        }
        return kind && kind != Kind::vertex;
    }

    void read_vertices() {
        if (!mesh_.positions.empty()) {
            throw scanner_.error("Vertices comes a second time");
        }
        if (dimension_ != 2 && dimension_ != 3) {
            throw scanner_.error("Dimension 2 or Dimension 3 must come before Vertices");
        }
        const auto count = scanner_.number<std::uint64_t>("the number of vertices");
        require_room(scanner_, count, (dimension_ + 1) * least_text_bytes, "vertices");
        const std::span positions = extend(mesh_.positions, count);
        const std::span references = extend(mesh_.references[Kind::vertex], count);
        for (std::size_t vertex = 0; vertex < count; ++vertex) {
            for (std::size_t axis = 0; axis < dimension_; ++axis) {
                positions[vertex][axis] = scanner_.number<float>("a coordinate");
            }
            references[vertex] = scanner_.number<std::int32_t>("a reference number");
        }
    }

    void read_elements(TextScanner& scanner, Kind kind) {
        const Shape shape = shape_of(kind);
        const auto count = scanner.number<std::uint64_t>("the number of elements");
        require_room(scanner, count, (shape.corners + 1) * least_text_bytes, shape.plural);
        const std::span corners = extend(mesh_.corners[kind], count * shape.corners);
        const std::span references = extend(mesh_.references[kind], count);
        const std::size_t vertices = mesh_.positions.size();
        for (std::size_t element = 0; element < count; ++element) {
            for (Index& corner : corners.subspan(element * shape.corners, shape.corners)) {
                corner = vertex_index(scanner, scanner.number<std::int64_t>("a vertex number"),
                                      vertices);
            }
            references[element] = scanner.number<std::int32_t>("a reference number");
        }
    }

    void skip_numbers() {
        while (!scanner_.at_end()) {
            const char first = scanner_.remaining().front();
            if (first == '"') {
                scanner_.rest_of_line();
            } else if (first >= 'A' && is_keyword(TextScanner(scanner_).token())) {
                return;
            } else {
                scanner_.token();
            }
        }
    }

    void skip_lines_of_text() {
        auto lines = scanner_.number<std::uint64_t>("the number of lines");
        for (; lines > 0 && !scanner_.at_end(); --lines) {
            scanner_.rest_of_line();
        }
    }

    TextScanner scanner_;
    MeshData mesh_;
    std::size_t dimension_ = 0;
    // Sections that wait until the vertices are counted, each with the bytes left at its start.
    std::vector<std::pair<Kind, std::size_t>> postponed_;
};

}  // namespace

MeshData read_medit_text(const MappedFile& file) {
    return MeditTextReader(file).read();
}

}  // namespace bemap::mesh
