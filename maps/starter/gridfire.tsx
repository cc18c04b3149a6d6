<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.10" name="gridfire" tilewidth="32" tileheight="32" tilecount="48" columns="8">
 <properties>
  <property name="placeholder" type="bool" value="true"/>
 </properties>
 <image source="tiles.png" width="256" height="192"/>
 <tile id="0" type="grass"/>
 <tile id="1" type="wall"/>
 <tile id="2" type="water"/>
 <tile id="3" type="spawn"/>
 <tile id="4" type="blue spawn"/>
 <tile id="5" type="red spawn"/>
 <tile id="6" type="blue flag"/>
 <tile id="7" type="red flag"/>
 <tile id="8" type="exit"/>
 <tile id="9" type="enemy"/>
 <tile id="10" type="wanderer"/>
 <tile id="11" type="chaser"/>
 <tile id="12" type="gunner"/>
 <tile id="13" type="dodger"/>
 <tile id="14" type="boss"/>
 <tile id="15" type="weapon"/>
 <tile id="16" type="machine gun"/>
 <tile id="17" type="shotgun"/>
 <tile id="18" type="rifle"/>
 <tile id="19" type="ricochet"/>
 <tile id="20" type="rocket"/>
 <tile id="21" type="health"/>
 <tile id="22" type="ammo"/>
 <tile id="24" type="crate"/>
 <tile id="25" type="barrel"/>
 <tile id="26" type="cracked wall"/>
 <tile id="27" type="door"/>
 <tile id="28" type="key"/>
 <tile id="29" type="switch"/>
 <tile id="30" type="chest"/>
 <tile id="31" type="bush"/>
 <tile id="32" type="gate"/>
 <tile id="33" type="mud"/>
 <tile id="34" type="ice"/>
 <tile id="35" type="lava"/>
 <tile id="36" type="spikes"/>
 <tile id="37" type="pit"/>
 <tile id="38" type="teleporter"/>
 <tile id="39" type="conveyor north"/>
 <tile id="40" type="conveyor east"/>
 <tile id="41" type="conveyor south"/>
 <tile id="42" type="conveyor west"/>
</tileset>
