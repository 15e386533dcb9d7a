#pragma once

#include <array>
#include <memory>
#include <optional>
#include <string>
#include <vector>

#include "common/mesh/storage/domain.hpp"
#include "common/mesh/storage/tiles.hpp"
#include "common/parallel/reduce.hpp"

namespace bemap::mesh {

/// A number or a vector of 2 to 4, of int, float or double.
struct FieldType {
    std::string_view scalar;  // as kernels call it
    std::size_t scalar_bytes = 0;
    std::size_t width = 1;

    [[nodiscard]] std::size_t bytes() const { return width * scalar_bytes; }
    /// Such as "float3".
    [[nodiscard]] std::string name() const {
        return std::string(scalar) + (width == 1 ? "" : std::to_string(width));
    }
    bool operator==(const FieldType&) const = default;
};

/// The values of a field. They live on the host, the device or both, and move only when the other
/// side needs values that it does not have.
class FieldStore {
public:
    /// All zeros.
    FieldStore(std::shared_ptr<Domain> domain, Kind kind, std::string name, FieldType type);

    [[nodiscard]] Domain& domain() const { return *domain_; }
    [[nodiscard]] Kind kind() const { return kind_; }
    [[nodiscard]] const std::string& name() const { return name_; }
    [[nodiscard]] const FieldType& type() const { return type_; }
    [[nodiscard]] const Tiles& tiles() const { return tiles_; }
    [[nodiscard]] std::size_t stored_bytes() const {
        return tiles_.field_size() * type_.scalar_bytes;
    }

    /// The field as the device stores it, on the host: to replace all of it, or to read it.
    [[nodiscard]] void* host_to_overwrite();
    [[nodiscard]] const void* host_to_read();

    /// The same on the device. Call mark_written once a kernel that writes it is enqueued.
    [[nodiscard]] const Memory& device_to_overwrite();
    [[nodiscard]] const Memory& device_to_read();
    void mark_written() { newest_ = Newest::device; }

    /// Combines the values of all entities, for each component.
    [[nodiscard]] std::array<double, 4> reduce(parallel::Operation operation);
    /// Combines a kernel expression in `x` over all components. It must be 0 at 0, and no less
    /// elsewhere.
    [[nodiscard]] double total(parallel::Operation operation, const std::string& transform);

private:
    enum class Newest { zeros, host, device, both };

    void allocate_host();
    template <class Scalar, class Total>
    std::vector<double> column_totals_as(const parallel::Reduction& reduction);
    std::vector<double> column_totals(const parallel::Reduction& reduction);

    std::shared_ptr<Domain> domain_;
    Kind kind_;
    std::string name_;
    FieldType type_;
    Tiles tiles_;
    Newest newest_ = Newest::zeros;
    std::vector<std::byte> host_;
    std::optional<Memory> device_;
};

}  // namespace bemap::mesh
