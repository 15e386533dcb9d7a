#include "workloads/MeshBarycenter/launch.hpp"

#include <memory>

#include "common/mesh/mesh.hpp"
#include "common/mesh/storage/packed_links.hpp"

namespace bemap::barycenter {
namespace {

/// Brings the outputs back from tiles in the device's order, where there is one, to the file's.
void restore_file_order(const Problem& problem, StageContext& stage, std::size_t tile,
                        mesh::Order order) {
    stage.restore([parts = problem.parts, tile, order = std::move(order)](const Outputs& stored) {
        Outputs outputs;
        for (std::size_t i = 0; i < parts.size(); ++i) {
            Array<float> centres(3 * parts[i].count());
            mesh::Tiles{parts[i].count(), 3, tile}.load(stored[i].as<float>().data(),
                                                        order[parts[i].kind], centres.data());
            outputs.push_back(centres.as<std::byte>());
        }
        return outputs;
    });
}

Buffer<float> upload_positions(StageContext& stage, std::span<const Float3> positions,
                               std::size_t tile) {
    const mesh::Tiles tiles{positions.size(), 3, tile};
    Array<float> stored(tiles.field_size());
    tiles.store(positions.front().data(), {}, stored.data());
    return stage.input(stored);
}

std::vector<Memory> upload_links(StageContext& stage, const mesh::Links& links,
                                 const Layout& layout) {
    const mesh::LinkLayout table(links, layout.tile);
    if (!layout.narrow) {
        return {stage.input(to_array(table.targets()))};
    }
    const auto narrow = table.narrow_targets();
    return {stage.input(to_array(narrow.codes)), stage.input(narrow.blocks),
            stage.input(narrow.far)};
}

Step prepare_layout(const Problem& problem, StageContext& stage, const Layout& layout) {
    mesh::Order order;
    mesh::MeshData renumbered;
    mesh::MeshView view = problem.view();
    if (layout.hilbert) {
        order = mesh::hilbert_order(view);
        renumbered = mesh::reordered(view, order);
        view = renumbered;
    }
    const Buffer<float> positions = upload_positions(stage, view.positions, layout.tile);
    std::vector<Step> launches;
    std::size_t link_bytes = 0;
    for (const Part& part : problem.parts) {
        const mesh::Tiles tiles{part.count(), 3, layout.tile};
        std::vector<Argument> arguments{static_cast<Index>(part.count())};
        for (const Memory& table :
             upload_links(stage, mesh::link(view, part.kind, Kind::vertex), layout)) {
            arguments.emplace_back(table);
            link_bytes += table.bytes;
        }
        arguments.insert(arguments.end(), {positions, stage.output<float>(tiles.size())});
        stage.define("CORNERS", part.width());
        launches.push_back(stage.kernel("centres").with_list(arguments).over(
            tiles.work_items(layout.several ? stage.param("ITEMS") : 1), stage.param("GROUP")));
    }
    if (layout.narrow) {
        stage.declare_cost(problem.cost(link_bytes));
    }
    if (layout.hilbert || layout.tile > 1) {
        restore_file_order(problem, stage, layout.tile, std::move(order));
    }
    return sequence(std::move(launches));
}

/// Has the library use the harness's buffers, which are guarded, poisoned and checked.
class StageProvider : public mesh::Provider {
public:
    explicit StageProvider(StageContext& stage) : stage_(&stage) {}

    Memory upload(Device&, std::span<const std::byte> content) override {
        return stage_->input(Bytes(content));
    }
    Memory allocate(Device&, std::size_t bytes) override {
        return stage_->output<std::byte>(bytes);
    }
    Kernel build(Device&, const Source& source, const std::string& function) override {
        stage_->source().text = source.text;
        stage_->source().name = source.name;
        return stage_->kernel(function);
    }

private:
    StageContext* stage_;
};

}  // namespace

Prepare<Problem> with_layout(const Layout& layout) {
    return [layout](const Problem& problem, StageContext& stage) {
        return prepare_layout(problem, stage, layout);
    };
}

Step prepare_generated(const Problem& problem, StageContext& stage) {
    const Source body = stage.source();
    mesh::Mesh mesh(stage.device(), problem.view(),
                    {.narrow = stage.param("NARROW") != 0,
                     .tile = stage.param("TILE"),
                     .launch = {stage.param("ITEMS"), stage.param("GROUP")},
                     .provider = std::make_shared<StageProvider>(stage)});
    std::vector<Step> loops;
    std::size_t link_bytes = 0;
    mesh::Order order;
    for (const Part& part : problem.parts) {
        mesh::Loop loop = mesh.loop({.over = part.kind,
                                     .reads = {mesh.position()},
                                     .writes = {mesh.add_field<Float3>(part.kind, "centre")},
                                     .body = body.text,
                                     .name = body.name});
        loop.prepare();
        link_bytes += loop.bytes_read() - mesh.position().store()->stored_bytes();
        order[part.kind] = mesh.device_order(part.kind);
        loops.emplace_back([loop]() mutable { loop.run(); });
    }
    stage.declare_cost(problem.cost(link_bytes));
    restore_file_order(problem, stage, stage.param("TILE"), std::move(order));
    return sequence(std::move(loops));
}

}  // namespace bemap::barycenter
