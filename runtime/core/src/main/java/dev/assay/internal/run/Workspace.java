package dev.assay.internal.run;

import dev.assay.internal.fields.ColumnFinder;
import java.lang.ref.SoftReference;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.ConcurrentLinkedDeque;

/** What one thread keeps from batch to batch, and from run to run: the metrics' buffers, and where the columns are. */
public final class Workspace {
    final Map<Class<?>, Object> scratch = new HashMap<>();
    final ColumnFinder columns;

    private Workspace(Map<String, String> chosen) {
        columns = new ColumnFinder(chosen);
    }

    /** Lends workspaces to threads. Building one costs more than scoring a row does. */
    public static final class Pool {
        /** Soft, because one huge row leaves huge buffers behind. */
        private final Deque<SoftReference<Workspace>> idle = new ConcurrentLinkedDeque<>();

        private final Map<String, String> chosen;

        /** {@code chosen} maps a field to the column that the user named for it. */
        public Pool(Map<String, String> chosen) {
            this.chosen = chosen;
        }

        Workspace take() {
            SoftReference<Workspace> last = idle.pollFirst();
            Workspace workspace = last == null ? null : last.get();
            return workspace == null ? new Workspace(chosen) : workspace;
        }

        /** Only a workspace whose work ended well may come back. */
        void giveBack(Workspace workspace) {
            workspace.columns.aliasesUsed().clear();
            idle.addFirst(new SoftReference<>(workspace));
        }
    }
}
