#pragma once
// The triangles of Bullet's concave shapes.

#include <surefoot/adapters/detail/bullet_types.hpp>

#include <BulletCollision/CollisionShapes/btHeightfieldTerrainShape.h>
#include <BulletCollision/Gimpact/btGImpactShape.h>

namespace surefoot::detail {

/// Null for any other kind of shape.
inline const btGImpactShapeInterface* as_gimpact(const btCollisionShape& shape) {
    return shape.getShapeType() == GIMPACT_SHAPE_PROXYTYPE
               ? static_cast<const btGImpactShapeInterface*>(&shape)
               : nullptr;
}

/// Visits the index of each triangle or child of a GImpact shape that may touch a box in its space.
template <class Visitor>
void for_each_gimpact_item(const btGImpactShapeInterface& shape, const btVector3& low,
                           const btVector3& high, const Visitor& visit) {
    const btGImpactBoxSet& tree = *shape.getBoxSet();
    if (tree.getNodeCount() == 0) {
        return;  // as in Bullet, it is empty until updateBound has been called
    }
    // The tree's boxes are rounded to 16 bits.
    constexpr btScalar steps = 65535;
    const btAABB whole = tree.getGlobalBox();
    const btVector3 rounding = (whole.m_max - whole.m_min) / steps;
    for (int node = 0; node < tree.getNodeCount();) {
        btAABB box;
        tree.getNodeBound(node, box);
        const bool touches =
            TestAabbAgainstAabb2(box.m_min, box.m_max, low - rounding, high + rounding);
        if (touches && tree.isLeafNode(node)) {
            visit(tree.getNodeData(node));
        }
        node += touches || tree.isLeafNode(node) ? 1 : tree.getEscapeNodeIndex(node);
    }
}

/// Bullet counts the readers of a GImpact mesh without synchronisation, and frees its pointers when
/// the count is 0. So each query reads through a copy of that bookkeeping.
inline void process_gimpact_part(const btGImpactMeshShapePart& part, btTriangleCallback& callback,
                                 const btVector3& low, const btVector3& high) {
    using Reader = btGImpactMeshShapePart::TrimeshPrimitiveManager;
    Reader reader(*static_cast<const Reader*>(part.getPrimitiveManager()));
    reader.lock();
    for_each_gimpact_item(part, low, high, [&](int index) {
        btPrimitiveTriangle triangle;
        reader.get_primitive_triangle(index, triangle);
        callback.processTriangle(triangle.m_vertices, part.getPart(), index);
    });
    reader.unlock();
}

/// As btConcaveShape::processAllTriangles, but safe on several threads.
inline void process_triangles(const btCollisionShape& shape, btTriangleCallback& callback,
                              const btVector3& low, const btVector3& high) {
    const btGImpactShapeInterface* gimpact = as_gimpact(shape);
    if (gimpact == nullptr) {
        static_cast<const btConcaveShape&>(shape).processAllTriangles(&callback, low, high);
    } else if (gimpact->getGImpactShapeType() == CONST_GIMPACT_TRIMESH_SHAPE_PART) {
        process_gimpact_part(*static_cast<const btGImpactMeshShapePart*>(gimpact), callback, low,
                             high);
    } else if (gimpact->getGImpactShapeType() == CONST_GIMPACT_TRIMESH_SHAPE) {
        const auto& mesh = *static_cast<const btGImpactMeshShape*>(gimpact);
        for (int i = 0; i < mesh.getMeshPartCount(); ++i) {
            process_gimpact_part(*mesh.getMeshPart(i), callback, low, high);
        }
    }
}

/// Makes one PartId of the two numbers that Bullet gives a triangle.
class BulletPartIds {
public:
    explicit BulletPartIds(const btCollisionShape& shape) {
        if (shape.getShapeType() != TERRAIN_SHAPE_PROXYTYPE) {
            return;
        }
        // A height field's "part" counts the triangles along a row, and its "triangle" the rows.
        // Its width is not public, but follows from its box.
        const int across =
            static_cast<const btHeightfieldTerrainShape&>(shape).getUpAxis() == 0 ? 1 : 0;
        btVector3 low;
        btVector3 high;
        shape.getAabb(btTransform::getIdentity(), low, high);
        const btScalar width = std::abs(high[across] - low[across] - 2 * shape.getMargin());
        per_part_ = 1;
        per_triangle_ = 2 * static_cast<std::uint32_t>(
                                std::lround(width / std::abs(shape.getLocalScaling()[across])));
    }

    PartId operator()(int part, int triangle) const {
        return PartId{static_cast<std::uint32_t>(part) * per_part_ +
                      static_cast<std::uint32_t>(triangle) * per_triangle_};
    }

private:
    /// Bullet's quantised trees allow 2^21 triangles in a part.
    std::uint32_t per_part_ = 1U << 21U;
    std::uint32_t per_triangle_ = 1;
};

}  // namespace surefoot::detail
