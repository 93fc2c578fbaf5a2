<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="hills" tilewidth="16" tileheight="16" tilecount="368" columns="16">
 <image source="hills.png" width="256" height="368"/>
 <tile id="260" probability="0"/>
 <tile id="261" probability="0"/>
 <tile id="262" probability="0"/>
 <tile id="263" probability="0"/>
 <tile id="283" type="fence"/>
 <tile id="284" type="fence"/>
 <tile id="285" type="fence"/>
 <tile id="287">
  <properties>
   <property name="light" type="color" value="#fffca32b"/>
  </properties>
 </tile>
 <tile id="293">
  <properties>
   <property name="light" type="color" value="#fffca32b"/>
  </properties>
 </tile>
 <tile id="294">
  <properties>
   <property name="light" type="color" value="#fffca32b"/>
  </properties>
  <animation>
   <frame tileid="294" duration="120"/>
   <frame tileid="295" duration="120"/>
   <frame tileid="296" duration="120"/>
   <frame tileid="297" duration="120"/>
  </animation>
 </tile>
 <tile id="302" type="bush"/>
 <tile id="303" type="bush"/>
 <tile id="304" type="tree"/>
 <tile id="305" type="tree"/>
 <tile id="306" type="tree"/>
 <tile id="307" type="pine"/>
 <tile id="308" type="pine"/>
 <tile id="309" type="pine"/>
 <tile id="310" type="arch"/>
 <tile id="311" type="arch"/>
 <tile id="312">
  <properties>
   <property name="light" type="color" value="#fffca32b"/>
  </properties>
 </tile>
 <tile id="320" type="tree"/>
 <tile id="321" type="tree"/>
 <tile id="322" type="tree"/>
 <tile id="323" type="pine"/>
 <tile id="324" type="pine"/>
 <tile id="325" type="pine"/>
 <tile id="326" type="arch"/>
 <tile id="327" type="arch"/>
 <tile id="336" type="tree"/>
 <tile id="337" type="tree"/>
 <tile id="338" type="tree"/>
 <tile id="339" type="pine"/>
 <tile id="340" type="pine"/>
 <tile id="341" type="pine"/>
 <tile id="352" type="tree"/>
 <tile id="353" type="tree"/>
 <tile id="354" type="tree"/>
 <tile id="355" type="pine"/>
 <tile id="356" type="pine"/>
 <tile id="357" type="pine"/>
 <wangsets>
  <wangset name="ground" type="mixed" tile="0">
   <wangcolor name="ground" color="#c4834f" tile="-1" probability="1"/>
   <wangtile tileid="0" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="1" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="2" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="3" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="4" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="5" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="6" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="7" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="8" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="9" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="10" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="11" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="12" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="13" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="14" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="15" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="16" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="17" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="18" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="19" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="20" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="21" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="22" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="23" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="24" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="25" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="26" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="27" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="28" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="29" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="30" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="31" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="32" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="33" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="34" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="35" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="36" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="37" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="38" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="39" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="40" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="41" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="42" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="43" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="44" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="45" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="46" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="47" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="48" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="49" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="50" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="51" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="52" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="53" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="54" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="55" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="56" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="57" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="58" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="59" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="60" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="61" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="62" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="63" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="260" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="261" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="262" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="263" wangid="1,1,1,1,1,1,1,1"/>
   <properties>
    <property name="carved" value="scorched"/>
   </properties>
  </wangset>
  <wangset name="scorched" type="mixed" tile="64">
   <wangcolor name="scorched" color="#f2612f" tile="-1" probability="1"/>
   <wangtile tileid="64" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="65" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="66" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="67" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="68" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="69" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="70" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="71" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="72" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="73" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="74" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="75" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="76" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="77" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="78" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="79" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="80" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="81" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="82" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="83" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="84" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="85" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="86" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="87" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="88" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="89" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="90" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="91" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="92" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="93" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="94" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="95" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="96" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="97" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="98" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="99" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="100" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="101" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="102" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="103" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="104" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="105" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="106" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="107" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="108" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="109" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="110" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="111" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="112" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="113" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="114" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="115" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="116" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="117" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="118" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="119" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="120" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="121" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="122" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="123" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="124" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="125" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="126" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="127" wangid="1,1,1,0,0,0,1,1"/>
  </wangset>
  <wangset name="bedrock" type="mixed" tile="128">
   <wangcolor name="bedrock" color="#7d7696" tile="-1" probability="1"/>
   <wangtile tileid="128" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="129" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="130" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="131" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="132" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="133" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="134" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="135" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="136" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="137" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="138" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="139" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="140" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="141" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="142" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="143" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="144" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="145" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="146" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="147" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="148" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="149" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="150" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="151" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="152" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="153" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="154" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="155" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="156" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="157" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="158" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="159" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="160" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="161" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="162" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="163" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="164" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="165" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="166" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="167" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="168" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="169" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="170" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="171" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="172" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="173" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="174" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="175" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="176" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="177" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="178" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="179" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="180" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="181" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="182" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="183" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="184" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="185" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="186" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="187" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="188" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="189" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="190" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="191" wangid="1,1,1,0,0,0,1,1"/>
  </wangset>
  <wangset name="back" type="mixed" tile="192">
   <wangcolor name="back" color="#3a2c4d" tile="-1" probability="1"/>
   <wangtile tileid="192" wangid="0,0,0,0,0,0,0,0"/>
   <wangtile tileid="193" wangid="1,0,0,0,0,0,0,0"/>
   <wangtile tileid="194" wangid="0,0,1,0,0,0,0,0"/>
   <wangtile tileid="195" wangid="1,0,1,0,0,0,0,0"/>
   <wangtile tileid="196" wangid="1,1,1,0,0,0,0,0"/>
   <wangtile tileid="197" wangid="0,0,0,0,1,0,0,0"/>
   <wangtile tileid="198" wangid="1,0,0,0,1,0,0,0"/>
   <wangtile tileid="199" wangid="0,0,1,0,1,0,0,0"/>
   <wangtile tileid="200" wangid="1,0,1,0,1,0,0,0"/>
   <wangtile tileid="201" wangid="1,1,1,0,1,0,0,0"/>
   <wangtile tileid="202" wangid="0,0,1,1,1,0,0,0"/>
   <wangtile tileid="203" wangid="1,0,1,1,1,0,0,0"/>
   <wangtile tileid="204" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="205" wangid="0,0,0,0,0,0,1,0"/>
   <wangtile tileid="206" wangid="1,0,0,0,0,0,1,0"/>
   <wangtile tileid="207" wangid="0,0,1,0,0,0,1,0"/>
   <wangtile tileid="208" wangid="1,0,1,0,0,0,1,0"/>
   <wangtile tileid="209" wangid="1,1,1,0,0,0,1,0"/>
   <wangtile tileid="210" wangid="0,0,0,0,1,0,1,0"/>
   <wangtile tileid="211" wangid="1,0,0,0,1,0,1,0"/>
   <wangtile tileid="212" wangid="0,0,1,0,1,0,1,0"/>
   <wangtile tileid="213" wangid="1,0,1,0,1,0,1,0"/>
   <wangtile tileid="214" wangid="1,1,1,0,1,0,1,0"/>
   <wangtile tileid="215" wangid="0,0,1,1,1,0,1,0"/>
   <wangtile tileid="216" wangid="1,0,1,1,1,0,1,0"/>
   <wangtile tileid="217" wangid="1,1,1,1,1,0,1,0"/>
   <wangtile tileid="218" wangid="0,0,0,0,1,1,1,0"/>
   <wangtile tileid="219" wangid="1,0,0,0,1,1,1,0"/>
   <wangtile tileid="220" wangid="0,0,1,0,1,1,1,0"/>
   <wangtile tileid="221" wangid="1,0,1,0,1,1,1,0"/>
   <wangtile tileid="222" wangid="1,1,1,0,1,1,1,0"/>
   <wangtile tileid="223" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="224" wangid="1,0,1,1,1,1,1,0"/>
   <wangtile tileid="225" wangid="1,1,1,1,1,1,1,0"/>
   <wangtile tileid="226" wangid="1,0,0,0,0,0,1,1"/>
   <wangtile tileid="227" wangid="1,0,1,0,0,0,1,1"/>
   <wangtile tileid="228" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="229" wangid="1,0,0,0,1,0,1,1"/>
   <wangtile tileid="230" wangid="1,0,1,0,1,0,1,1"/>
   <wangtile tileid="231" wangid="1,1,1,0,1,0,1,1"/>
   <wangtile tileid="232" wangid="1,0,1,1,1,0,1,1"/>
   <wangtile tileid="233" wangid="1,1,1,1,1,0,1,1"/>
   <wangtile tileid="234" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="235" wangid="1,0,1,0,1,1,1,1"/>
   <wangtile tileid="236" wangid="1,1,1,0,1,1,1,1"/>
   <wangtile tileid="237" wangid="1,0,1,1,1,1,1,1"/>
   <wangtile tileid="238" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="239" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="240" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="241" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="242" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="243" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="244" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="245" wangid="1,1,1,1,1,1,1,1"/>
   <wangtile tileid="246" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="247" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="248" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="249" wangid="0,0,1,1,1,1,1,0"/>
   <wangtile tileid="250" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="251" wangid="1,1,1,1,1,0,0,0"/>
   <wangtile tileid="252" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="253" wangid="1,0,0,0,1,1,1,1"/>
   <wangtile tileid="254" wangid="1,1,1,0,0,0,1,1"/>
   <wangtile tileid="255" wangid="1,1,1,0,0,0,1,1"/>
  </wangset>
 </wangsets>
</tileset>
