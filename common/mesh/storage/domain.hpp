#pragma once

#include <map>
#include <optional>
#include <span>
#include <tuple>

#include "common/mesh/storage/settings.hpp"
#include "common/mesh/topology/renumber.hpp"

namespace bemap::mesh {

/// The bytes that have crossed between host and device for a mesh.
struct Transfers {
    std::size_t uploaded = 0;
    std::size_t downloaded = 0;

    bool operator==(const Transfers&) const = default;
};

/// What a loop reads through lists, where the rows of fields simply follow each other.
struct ListedFields {
    /// Divides the width of each field. Links are stored times this, which saves the kernel a step.
    Index scale = 1;
    std::size_t row_bytes = 0;  // of the widest field; 0 for no hints

    auto operator<=>(const ListedFields&) const = default;
};

/// The links between two kinds on the device; packed_links.hpp explains the tables.
struct DeviceLinks {
    std::size_t degree = 0;  // of every row, or 0 where they differ
    std::size_t count = 0;   // in all rows
    std::size_t bytes = 0;   // of the tables, without padding and slots
    bool is_narrow = false;
    Memory targets;
    Memory blocks;  // these two if narrow
    Memory far;
    Memory tile_starts;  // these two where degrees differ
    Memory degrees;
    bool is_regular = false;  // these three for ListedFields
    std::size_t hints_per_row = 0;
    Memory hints;  // of list_hints.hpp
    std::optional<Memory> slots;
};

/// What the fields and loops of a mesh share: its order, its links and its device.
class Domain {
public:
    Domain(Device& device, const MeshView& mesh, Settings settings);

    [[nodiscard]] Device& device() const { return *device_; }
    [[nodiscard]] const Settings& settings() const { return settings_; }
    [[nodiscard]] std::size_t count(Kind kind) const { return order_[kind].size(); }
    /// The caller's number of each entity on the device.
    [[nodiscard]] const Indices& order(Kind kind) const { return order_[kind]; }

    /// Built and uploaded when first asked for.
    const DeviceLinks& links(Kind from, Kind to, bool with_slots, const ListedFields& listed);

    template <class T>
    [[nodiscard]] Memory upload(const std::vector<T>& values) {
        transfers.uploaded += values.size() * sizeof(T);
        return settings_.provider->upload(*device_, std::as_bytes(std::span(values)));
    }

    Transfers transfers;

private:
    Device* device_;
    Settings settings_;
    Order order_;
    MeshData ordered_;
    std::map<std::tuple<Kind, Kind, ListedFields>, DeviceLinks> links_;
};

}  // namespace bemap::mesh
