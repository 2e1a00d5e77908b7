import asyncio
import random

import kit


async def count(counts):
    while True:
        await asyncio.sleep(0.003)
        counts.append(random.random())


async def main():
    counts = []
    task = asyncio.create_task(count(counts))
    for _ in range(70):
        await asyncio.sleep(0.002)
        kit.show(counts, asyncio.get_running_loop().time())
    task.cancel()


kit.start()
asyncio.run(main())
