//! The entry points for streams and events.

use super::Out;
use crate::error::{Code, Error, require};
use crate::memory::Address;
use crate::stream::{Event, GREATEST_PRIORITY, LEAST_PRIORITY, Stream};

pub type Callback = unsafe extern "C" fn(stream: Stream, status: Code, data: Address);
pub type HostFunction = unsafe extern "C" fn(data: Address);

entry_points! {
    both: {
        StreamCreate(stream: Out<Stream>) = stream.set_with(|| Stream::create(0, LEAST_PRIORITY));
        StreamCreateWithFlags(stream: Out<Stream>, flags: u32) = stream.set_with(|| Stream::create(flags, LEAST_PRIORITY));
        StreamCreateWithPriority(stream: Out<Stream>, flags: u32, priority: i32) =
            stream.set_with(|| Stream::create(flags, priority));
        DeviceGetStreamPriorityRange(least: Out<i32>, greatest: Out<i32>) = {
            least.set_if_wanted(LEAST_PRIORITY);
            greatest.set_if_wanted(GREATEST_PRIORITY);
            Ok(())
        };
        #[queued(stream)]
        StreamGetFlags(stream: Stream, flags: Out<u32>) = flags.set(stream.state()?.flags);
        #[queued(stream)]
        StreamGetPriority(stream: Stream, priority: Out<i32>) = priority.set(stream.state()?.priority);
        #[queued(stream)]
        StreamGetDevice(stream: Stream, device: Out<i32>) = device.set(stream.state()?.device.ordinal());
        #[queued(stream)]
        StreamGetId(stream: Stream, id: Out<u64>) = id.set(stream.id()?);
        #[queued(stream)]
        StreamQuery(stream: Stream) = stream.synchronize();
        #[queued(stream)]
        StreamSynchronize(stream: Stream) = stream.synchronize();
        // CUDA's one flag is for streams that are being captured, and none is.
        #[queued(stream)]
        StreamWaitEvent(stream: Stream, event: Event, flags: u32) =
            require(flags == 0, Error::InvalidValue).and_then(|()| stream.wait_for(event));
        StreamDestroy(stream: Stream) = stream.destroy();

        // A callback is told of a kernel's failure, whereas a host function is skipped.
        #[queued(stream)]
        StreamAddCallback(stream: Stream, callback: Option<Callback>, data: Address, flags: u32) = {
            stream.check().and(require(flags == 0, Error::InvalidValue))?;
            let status = stream.synchronize().map_or_else(|error| error as Code, |()| 0);
            callback.map(|callback| callback(stream, status, data)).ok_or(Error::InvalidValue)
        };
        #[queued(stream)]
        LaunchHostFunc(stream: Stream, function: Option<HostFunction>, data: Address) = {
            stream.synchronize()?;
            function.map(|function| function(data)).ok_or(Error::InvalidValue)
        };

        EventCreate(event: Out<Event>) = event.set_with(|| Event::create(DIALECT, 0));
        EventCreateWithFlags(event: Out<Event>, flags: u32) = event.set_with(|| Event::create(DIALECT, flags));
        #[queued(stream)]
        EventRecord(event: Event, stream: Stream) = event.record(stream);
        // The one flag is for streams that are being captured.
        #[queued(stream)]
        EventRecordWithFlags(event: Event, stream: Stream, flags: u32) =
            require(flags == 0, Error::InvalidValue).and_then(|()| event.record(stream));
        EventQuery(event: Event) = event.synchronize();
        EventSynchronize(event: Event) = event.synchronize();
        EventElapsedTime(milliseconds: Out<f32>, start: Event, end: Event) = milliseconds.set(start.milliseconds_until(end)?);
        EventDestroy(event: Event) = event.destroy();
    }
    cuda: {}
    hip: {}
}
