//! Hands a value to the audio thread and takes the old one back, so that the audio thread never frees one.

/// The end that may allocate and free.
pub struct Sender<T: Send>(triple_buffer::Input<Option<T>>);

/// The audio thread's end.
pub struct Receiver<T: Send>(triple_buffer::Output<Option<T>>);

/// Makes both ends of an empty mailbox.
pub fn new<T: Send + Clone>() -> (Sender<T>, Receiver<T>) {
    let (input, output) = triple_buffer::triple_buffer(&None);
    (Sender(input), Receiver(output))
}

impl<T: Send> Sender<T> {
    /// Replaces any value that has not been collected.
    pub fn send(&mut self, value: T) {
        self.0.write(Some(value));
        // The buffer that came back may hold an old value.
        *self.0.input_buffer_mut() = None;
    }
}

impl<T: Send> Receiver<T> {
    /// If there is a new value, `swap` takes it and gives back the one that it replaces.
    #[inline]
    pub fn collect(&mut self, swap: impl FnOnce(T) -> T) {
        if self.0.updated() {
            self.swap_newest(swap);
        }
    }

    #[cold]
    fn swap_newest(&mut self, swap: impl FnOnce(T) -> T) {
        self.0.update();
        let slot = self.0.output_buffer_mut();
        if let Some(new) = slot.take() {
            // The old value waits in this buffer until that comes round to the sender, who frees it.
            *slot = Some(swap(new));
        }
    }
}
