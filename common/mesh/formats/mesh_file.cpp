#include "common/mesh/formats/mesh_file.hpp"

#include "common/base/text.hpp"
#include "common/io/text_scanner.hpp"
#include "common/mesh/formats/readers.hpp"
#include "common/platform/files.hpp"

namespace bemap::mesh {
namespace {

using Reader = MeshData (*)(const MappedFile&);

/// The content decides, since .msh and .mesh get mixed up and a pipe has no extension.
Reader reader_of(const MappedFile& file) {
    using namespace std::string_view_literals;
    const std::string_view content = file.content();
    if (content.starts_with("\1\0\0\0"sv) || content.starts_with("\0\0\0\1"sv)) {
        return read_medit_binary;
    }
    refuse_other_formats(content, file.path());
    TextScanner scanner(content, file.path(), '#');
    const std::string_view first = scanner.token().substr(0, 64);
    const std::string word = lower_case(first);
    if (word.starts_with('$')) {
        return read_gmsh;
    }
    if (word == "meshversionformatted" || word == "dimension") {
        return read_medit_text;
    }
    if (word == "v" || word == "vn" || word == "vt" || word == "o" || word == "g" ||
        word == "mtllib" || (extension_of(file.path()) == ".obj" && !word.empty())) {
        return read_obj;
    }
    throw scanner.error("expected a Medit, Gmsh or OBJ mesh, found {}",
                        word.empty() ? "nothing" : excerpt(first));
}

}  // namespace

MeshData read_mesh(const std::filesystem::path& path) {
    return read_mesh(MappedFile(path));
}

MeshData read_mesh(const MappedFile& file) {
    MeshData mesh = reader_of(file)(file);
    if (mesh.positions.empty()) {
        throw bad_input("{}: the file has no vertices", file.path().string());
    }
    for (const Kind kind : all_kinds) {
        mesh.references[kind].resize(mesh.count(kind));
    }
    return mesh;
}

}  // namespace bemap::mesh
