#pragma once

#include <surefoot/core/transform.hpp>

#include <array>
#include <cstdint>
#include <utility>
#include <vector>

namespace surefoot::detail {

/// A bounding-volume tree that stays balanced as leaves come and go.
class BoundsTree {
public:
    using Index = std::uint32_t;
    static constexpr Index no_node = ~Index{0};

    /// Returns the leaf, for `remove`.
    Index insert(const Bounds& bounds, std::uint32_t item) {
        const Index leaf = allocate({.bounds = bounds, .item = item});
        if (root_ == no_node) {
            return root_ = leaf;
        }
        Index sibling = root_;
        while (nodes_[sibling].height > 0) {
            const auto [left, right] = nodes_[sibling].children;
            sibling = cost_of_adding(left, bounds) <= cost_of_adding(right, bounds) ? left : right;
        }
        const Index branch = allocate({.children = {sibling, leaf}});
        replace(sibling, branch);
        nodes_[sibling].parent = nodes_[leaf].parent = branch;
        refit_from(branch);
        return leaf;
    }

    void remove(Index leaf) {
        const Index branch = nodes_[leaf].parent;
        release(leaf);
        if (branch == no_node) {
            root_ = no_node;
            return;
        }
        const auto [left, right] = nodes_[branch].children;
        const Index sibling = left == leaf ? right : left;
        replace(branch, sibling);
        release(branch);
        refit_from(nodes_[sibling].parent);
    }

    /// Calls `visit` with the item of each leaf that `bounds` touches.
    template <class Visitor>
    void query(const Bounds& bounds, Visitor&& visit) const {
        std::array<Index, 128> stack;  // a balanced tree of any size is far shallower
        std::size_t size = 0;
        if (root_ != no_node) {
            stack[size++] = root_;
        }
        while (size > 0) {
            const Node& node = nodes_[stack[--size]];
            if (!intersects(node.bounds, bounds)) {
                continue;
            }
            if (node.height == 0) {
                visit(node.item);
            } else {
                stack[size++] = node.children[1];
                stack[size++] = node.children[0];
            }
        }
    }

    [[nodiscard]] Bounds bounds() const {
        return root_ == no_node ? Bounds{} : nodes_[root_].bounds;
    }

private:
    struct Node {
        Bounds bounds{};
        std::array<Index, 2> children{no_node, no_node};
        /// For a released node, the next released one.
        Index parent = no_node;
        std::uint32_t item = 0;
        int height = 0;
    };

    Index allocate(const Node& node) {
        if (released_ == no_node) {
            nodes_.push_back(node);
            return static_cast<Index>(nodes_.size() - 1);
        }
        const Index index = std::exchange(released_, nodes_[released_].parent);
        nodes_[index] = node;
        return index;
    }

    void release(Index index) { nodes_[index].parent = std::exchange(released_, index); }

    /// How much longer the node's sides get, plus a little of their length to favour small nodes.
    [[nodiscard]] double cost_of_adding(Index index, const Bounds& bounds) const {
        const auto girth = [](const Bounds& box) {
            const glm::dvec3 size = box.high - box.low;
            return size.x + size.y + size.z;
        };
        return girth(merged(nodes_[index].bounds, bounds)) - 0.9 * girth(nodes_[index].bounds);
    }

    /// Hangs `replacement` where `old` hangs.
    void replace(Index old, Index replacement) {
        const Index parent = nodes_[old].parent;
        nodes_[replacement].parent = parent;
        if (parent == no_node) {
            root_ = replacement;
        } else {
            auto& children = nodes_[parent].children;
            children[children[0] == old ? 0 : 1] = replacement;
        }
    }

    void refit(Index index) {
        Node& node = nodes_[index];
        const Node& left = nodes_[node.children[0]];
        const Node& right = nodes_[node.children[1]];
        node.bounds = merged(left.bounds, right.bounds);
        node.height = 1 + larger(left.height, right.height);
    }

    [[nodiscard]] std::size_t taller_side(Index index) const {
        const auto [left, right] = nodes_[index].children;
        return nodes_[right].height > nodes_[left].height ? 1 : 0;
    }

    /// Where one child is too tall, its taller child changes places with the short one.
    void refit_from(Index index) {
        for (; index != no_node; index = nodes_[index].parent) {
            const std::size_t side = taller_side(index);
            const Index tall = nodes_[index].children[side];
            Index& low = nodes_[index].children[1 - side];
            if (nodes_[tall].height > nodes_[low].height + 1) {
                Index& deep = nodes_[tall].children[taller_side(tall)];
                std::swap(nodes_[low].parent, nodes_[deep].parent);
                std::swap(low, deep);
                refit(tall);
            }
            refit(index);
        }
    }

    std::vector<Node> nodes_;
    Index root_ = no_node;
    Index released_ = no_node;
};

}  // namespace surefoot::detail
