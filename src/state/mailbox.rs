use crossbeam::queue::ArrayQueue;

/// Hands values to the audio thread and takes the old ones back, so that it never frees one.
pub struct Mailbox<T> {
    newest: ArrayQueue<T>,
    retired: ArrayQueue<T>,
}

impl<T> Default for Mailbox<T> {
    fn default() -> Self {
        Self { newest: ArrayQueue::new(1), retired: ArrayQueue::new(4) }
    }
}

impl<T> Mailbox<T> {
    /// Replaces any value that has not been collected. Not for the audio thread.
    pub fn send(&self, value: T) {
        while self.retired.pop().is_some() {}
        self.newest.force_push(value);
    }

    /// Lets the audio thread swap a new value, if there is one, for the one that it has.
    #[inline]
    pub fn collect(&self, swap: impl FnOnce(T) -> T) {
        if !self.newest.is_empty()
            && let Some(value) = self.newest.pop()
            && let Err(old) = self.retired.push(swap(value))
        {
            // Each send empties the queue, so it cannot fill. If it did, leaking would beat freeing.
            std::mem::forget(old);
        }
    }
}
